#include "bench/results.h"

static const double SPEEDUP_CONFIDENCE = 0.95;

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

static Ratio speedup_of(const CaseResult *result, size_t frames_a_round, double *scratch) {
    const CaseResult *baseline = result->baseline;
    if (result == baseline) {
        return (Ratio){1, 1, 1};
    }
    // After an interruption, one of the two may be a round ahead.
    size_t shared = result->samples.count < baseline->samples.count ? result->samples.count
                                                                    : baseline->samples.count;
    size_t unit = frames_a_unit(frames_a_round, shared);
    LogTally ratios = {0};
    for (size_t i = 0; i < shared; i += unit) {
        Summary before =
            summarise_samples(baseline->samples.items + i, unit, MEASURE_FRAME, scratch);
        Summary after = summarise_samples(result->samples.items + i, unit, MEASURE_FRAME, scratch);
        tally_add(&ratios, before.median / after.median);
    }
    return ratio_paired(&ratios, SPEEDUP_CONFIDENCE);
}

bool results_summarise(Results *results, Error *error) {
    const CaseResult *baselines[MOTION_COUNT] = {0};
    for (size_t i = 0; i < results->cases.count; i++) {
        CaseResult *result = &results->cases.items[i];
        if (!case_ran(result)) {
            continue;
        }
        double *scratch = malloc(result->samples.count * sizeof *scratch);
        if (!scratch) {
            return fail_memory(error);
        }
        for (int measure = 0; measure < MEASURE_COUNT; measure++) {
            result->summaries[measure] =
                summarise_samples(result->samples.items, result->samples.count, measure, scratch);
        }
        if (!baselines[result->subject.camera]) {
            baselines[result->subject.camera] = result;
        }
        result->baseline = baselines[result->subject.camera];
        result->speedup = speedup_of(result, (size_t)results->workload.frames, scratch);
        free(scratch);
    }
    return true;
}

void results_free(Results *results) {
    for (size_t i = 0; i < results->cases.count; i++) {
        CaseResult *result = &results->cases.items[i];
        array_free(&result->samples);
        if (!result->shares_pictures) {
            free(result->pictures);
        }
    }
    array_free(&results->cases);
    array_free(&results->rounds);
}
