#include "bench/results.h"

#include "base/memory.h"
#include "base/numbers.h"

const char *measure_name(int measure) {
    static const char *const NAMES[MEASURE_COUNT] = {
        [MEASURE_GPU] = "gpu",
        [MEASURE_FRAME] = "frame",
        [MEASURE_DRAWS] = "draws",
        [MEASURE_TRIANGLES] = "triangles",
        [MEASURE_BUILDINGS] = "buildings_drawn",
        [MEASURE_FAR_BUILDINGS] = "far_buildings_drawn",
        [MEASURE_DISTRICTS_BUILT] = "districts_built",
        [MEASURE_LOTS_BUILT] = "lots_built",
        [MEASURE_MESHES_BUILT] = "meshes_built",
        [MEASURE_BYTES_UPLOADED] = "bytes_uploaded",
        [MEASURE_UNIFORM_UPDATES] = "uniform_updates",
        [MEASURE_TEXTURE_BINDS] = "texture_binds",
        [MEASURE_PROGRAM_SWITCHES] = "program_switches",
        [MEASURE_BUFFER_SWITCHES] = "buffer_switches",
        [MEASURE_RANGE_BINDS] = "range_binds",
        [MEASURE_TRIANGLES_DRAWN] = "triangles_drawn",
    };
    return measure < STAGE_COUNT ? STAGE_NAMES[measure] : NAMES[measure];
}

static Summary summarise_samples(const Sample *samples, size_t count, int measure,
                                 double *scratch) {
    for (size_t i = 0; i < count; i++) {
        scratch[i] = samples[i].values[measure];
    }
    return summarise(scratch, count);
}

static Ratio speedup_over(const CaseResult *result, const CaseResult *baseline,
                          size_t frames_a_round, double *scratch) {
    if (!baseline || result == baseline) {
        return (Ratio){1, 1, 1};
    }
    // After an interruption, one of the two may be a round ahead.
    size_t shared = result->samples.count < baseline->samples.count ? result->samples.count
                                                                    : baseline->samples.count;
    size_t unit = frames_a_unit(frames_a_round, shared);
    MeanTally ratios = {0};
    for (size_t i = 0; i < shared; i += unit) {
        Summary before =
            summarise_samples(baseline->samples.items + i, unit, MEASURE_FRAME, scratch);
        Summary after = summarise_samples(result->samples.items + i, unit, MEASURE_FRAME, scratch);
        tally_add_log(&ratios, before.median / after.median);
    }
    return ratio_paired(&ratios, REPORT_CONFIDENCE);
}

static bool same_group(const CaseResult *a, const CaseResult *b) {
    return case_ran(a) && case_ran(b) && a->subject.camera == b->subject.camera &&
           a->subject.suite == b->subject.suite && a->subject.trial == b->subject.trial;
}

const CaseResult *next_group(const Results *results, const CaseResult *previous) {
    const CaseResult *end = results->cases.items + results->cases.count;
    for (const CaseResult *next = previous ? previous + 1 : results->cases.items; next < end;
         next++) {
        if (next == next->baseline) {
            return next;
        }
    }
    return NULL;
}

const CaseResult *next_in_group(const Results *results, const CaseResult *previous) {
    const CaseResult *end = results->cases.items + results->cases.count;
    for (const CaseResult *next = previous + 1; next < end; next++) {
        if (same_group(next, previous)) {
            return next;
        }
    }
    return NULL;
}

const CaseResult *in_group_with(const Results *results, const CaseResult *first,
                                const Strategy *strategy) {
    while (first && switches_differing(&first->subject.strategy, strategy)) {
        first = next_in_group(results, first);
    }
    return first;
}

unsigned varying_switches(const Results *results, const CaseResult *first) {
    unsigned varying = 0;
    for (const CaseResult *each = first; each; each = next_in_group(results, each)) {
        varying |= switches_differing(&each->subject.strategy, &first->subject.strategy);
    }
    return varying;
}

static int switches_between(const CaseResult *a, const CaseResult *b) {
    return __builtin_popcount(switches_differing(&a->subject.strategy, &b->subject.strategy));
}

// A step is from the latest case that differs least, so that one switch accounts for it.
static void place_in_group(const Results *results, CaseResult *result) {
    result->baseline = results->cases.items;
    while (!same_group(result->baseline, result)) {
        result->baseline++;
    }
    result->fastest = result->baseline;
    result->previous = NULL;
    for (const CaseResult *other = result->baseline; other; other = next_in_group(results, other)) {
        if (other->summaries[MEASURE_FRAME].median <
            result->fastest->summaries[MEASURE_FRAME].median) {
            result->fastest = other;
        }
        if (other < result &&
            (!result->previous ||
             switches_between(other, result) <= switches_between(result->previous, result))) {
            result->previous = other;
        }
    }
}

bool results_summarise(Results *results, Error *error) {
    size_t frames = (size_t)results->workload.frames;
    size_t most = frames;
    for (size_t i = 0; i < results->cases.count; i++) {
        most = max_size(most, results->cases.items[i].samples.count);
    }
    double *scratch = malloc(most * sizeof *scratch);
    if (!scratch) {
        return fail_memory(error);
    }
    CaseResult *end = results->cases.items + results->cases.count;
    for (CaseResult *result = results->cases.items; result < end; result++) {
        for (int measure = 0; case_ran(result) && measure < MEASURE_COUNT; measure++) {
            result->summaries[measure] =
                summarise_samples(result->samples.items, result->samples.count, measure, scratch);
        }
    }
    bool drew = false;
    for (CaseResult *result = results->cases.items; result < end; result++) {
        if (case_ran(result)) {
            drew |= !result->blank;
            place_in_group(results, result);
            result->speedup = speedup_over(result, result->baseline, frames, scratch);
            result->step = speedup_over(result, result->previous, frames, scratch);
            result->to_fastest = speedup_over(result, result->fastest, frames, scratch);
        }
    }
    results->blank = !drew && next_group(results, NULL);
    free(scratch);
    return true;
}

void results_free(Results *results) {
    for (size_t i = 0; i < results->cases.count; i++) {
        CaseResult *result = &results->cases.items[i];
        array_free(&result->samples);
        free((uint8_t *)result->draws_picture.rgb);
        if (!result->shares_pictures) {
            claimed_free(result->pictures);
        }
    }
    array_free(&results->cases);
    array_free(&results->rounds);
}
