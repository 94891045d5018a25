#include "bench/cost_fit.h"

#include "base/numbers.h"
#include "bench/least_squares.h"

#include <math.h>

// The priced terms, and one more: how the fixed time of the `buffers` suite's own picture differs.
enum { PRICED_TERMS = COST_BREAK_EVEN, TERM_OTHER_PICTURE = PRICED_TERMS, TERMS };
_Static_assert((int)TERMS == (int)MAX_FIT_TERMS, "a column for each term");

typedef struct Term {
    Measure count;
    double units_a_ms;
    double least_range; // a count that changes by less than this between the cases tells nothing
    const char *constant;
} Term;

#define NO_STATE "no case changes it often enough; try --suite state"
#define NO_POOL "it needs many draws with and without one; try --suite all"

static const Term MODEL[TERMS] = {
    [COST_FRAME] = {.units_a_ms = 1},
    [COST_DRAW] = {MEASURE_DRAWS, 1e3, 50,
                   "the cases make about as many draws; try --suite ladder"},
    [COST_SWITCH] = {MEASURE_BUFFER_SWITCHES, 1e3, 50, NO_POOL},
    [COST_COLD_SWITCH] = {MEASURE_BUFFER_SWITCHES, 1e3, 50, NO_POOL},
    [COST_UNIFORM] = {MEASURE_UNIFORM_UPDATES, 1e3, 50, NO_STATE},
    [COST_RANGE] = {MEASURE_RANGE_BINDS, 1e3, 50, NO_STATE},
    [COST_BIND] = {MEASURE_TEXTURE_BINDS, 1e3, 50, NO_STATE},
    [COST_PROGRAM] = {MEASURE_PROGRAM_SWITCHES, 1e3, 50, NO_STATE},
    [COST_TRIANGLE] = {MEASURE_TRIANGLES, 1e6, 2000,
                       "the cases draw about as many triangles; try --suite ladder or all"},
    [TERM_OTHER_PICTURE] = {.least_range = 1},
};

// The cases that the model is fitted to, and a row for each.
typedef struct Sampling {
    CaseResult *cases[MAX_CASES];
    FitRow rows[MAX_CASES];
    size_t count;
    unsigned terms;  // that these cases could tell apart
    double floor_ms; // the whole run's
    size_t frames;   // that all of them have
    double *scratch; // for that many
} Sampling;

static Cost unknown(const char *reason) {
    return (Cost){NAN, NAN, NAN, reason};
}

static bool fits_model(const CaseResult *result) {
    const Case *subject = &result->subject;
    return case_ran(result) && subject->suite != SUITE_UPLOAD && !SUITES[subject->suite].version &&
           costs_cover(subject->strategy.batch);
}

static bool same_pixels(const CaseResult *a, const CaseResult *b) {
    return a->subject.camera == b->subject.camera && a->subject.trial == b->subject.trial &&
           a->subject.strategy.detail == b->subject.strategy.detail;
}

// Appends them.
static void gather_like(Results *results, const CaseResult *first, Sampling *sampling) {
    for (size_t i = 0; fits_model(first) && i < results->cases.count; i++) {
        CaseResult *result = &results->cases.items[i];
        if (fits_model(result) && same_pixels(result, first)) {
            sampling->cases[sampling->count++] = result;
        }
    }
}

// The pixels are the model's constant, so it takes the most cases that show the same picture, and
// then those of the `buffers` suite.
static void choose_cases(Results *results, Sampling *sampling) {
    const CaseResult *best = results->cases.items;
    const CaseResult *boxes = NULL;
    size_t most = 0;
    for (size_t i = 0; i < results->cases.count; i++) {
        const CaseResult *result = &results->cases.items[i];
        sampling->count = 0;
        gather_like(results, result, sampling);
        if (sampling->count > most) {
            most = sampling->count;
            best = result;
        }
        boxes = sampling->count && result->subject.suite == SUITE_BUFFERS ? result : boxes;
    }
    sampling->count = 0;
    gather_like(results, best, sampling);
    if (boxes && !best->subject.trial) {
        gather_like(results, boxes, sampling);
    }
}

// Without pooled draws by the hundred, switches go so nearly with draws that any parting of their
// prices would be noise. Cold ones need the many counts of several suites.
static unsigned separable_terms(const Sampling *sampling) {
    enum { MANY_DRAWS = 200 };
    bool pooled = false;
    for (size_t i = 0; i < sampling->count; i++) {
        const CaseResult *result = sampling->cases[i];
        pooled |= result->subject.strategy.batch == BATCH_POOLED &&
                  result->summaries[MEASURE_DRAWS].median >= MANY_DRAWS;
    }
    bool two_pictures = !same_pixels(sampling->cases[0], sampling->cases[sampling->count - 1]);
    return ~((unsigned)!pooled << COST_SWITCH | (unsigned)!two_pictures << COST_COLD_SWITCH);
}

// The median of some frames, less their first stages. Where the fill floor was timed among them,
// they are brought to the run's usual speed by it.
static double steady_ms(const Sampling *sampling, const Sample *samples, size_t count,
                        int stages_left_out) {
    for (size_t i = 0; i < count; i++) {
        double ms = samples[i].values[MEASURE_FRAME];
        for (int stage = 0; stage < stages_left_out; stage++) {
            ms -= samples[i].values[stage];
        }
        sampling->scratch[i] =
            samples[i].floor_ms > 0 ? ms * sampling->floor_ms / samples[i].floor_ms : ms;
    }
    return median_of(sampling->scratch, count);
}

// Errors count as shares of the frame, or the slowest case alone would decide.
static void fill_rows(Sampling *sampling) {
    for (size_t i = 0; i < sampling->count; i++) {
        const CaseResult *result = sampling->cases[i];
        const Sample *samples = result->samples.items;
        FitRow *row = &sampling->rows[i];
        *row = (FitRow){.terms[COST_FRAME] = 1,
                        .terms[TERM_OTHER_PICTURE] = !same_pixels(result, sampling->cases[0]),
                        .value = steady_ms(sampling, samples, sampling->frames, STAGE_SUBMIT),
                        .scale = steady_ms(sampling, samples, sampling->frames, 0)};
        for (int term = COST_DRAW; term < PRICED_TERMS; term++) {
            row->terms[term] = result->summaries[MODEL[term].count].median;
        }
        row->terms[COST_COLD_SWITCH] = max_real(row->terms[COST_SWITCH] - WARM_SWITCHES, 0);
    }
}

// Of the first `count` rows.
static unsigned varying_terms(const Sampling *sampling, size_t count) {
    unsigned terms = 1U << COST_FRAME;
    for (int term = COST_DRAW; term < TERMS; term++) {
        double low = INFINITY;
        double high = 0;
        for (size_t i = 0; i < count; i++) {
            low = min_real(low, sampling->rows[i].terms[term]);
            high = max_real(high, sampling->rows[i].terms[term]);
        }
        terms |= (unsigned)(high - low >= MODEL[term].least_range) << term;
    }
    return terms & sampling->terms;
}

// No work takes negative time: a term that seems to is left out, the least doubtful first.
static Fit fit_positive(const FitRow *rows, size_t count, unsigned terms) {
    for (;;) {
        Fit fit = fit_least_squares(rows, count, terms);
        int worst = COST_FRAME;
        double lowest = 0;
        for (int term = COST_DRAW; term < PRICED_TERMS; term++) {
            double score = fit.coefficients[term] / sqrt(fit.variances[term] + 1e-300);
            if (score < lowest) {
                lowest = score;
                worst = term;
            }
        }
        if (worst == COST_FRAME) {
            return fit;
        }
        terms &= ~(1U << worst);
    }
}

// How far each coefficient may be off, going by how it moves from round to round.
static void margins_between_rounds(Sampling *sampling, size_t frames_a_round, unsigned terms,
                                   double margins[TERMS]) {
    size_t unit = frames_a_unit(frames_a_round, sampling->frames);
    MeanTally tallies[TERMS] = {0};
    for (size_t first = 0; first + unit <= sampling->frames; first += unit) {
        for (size_t i = 0; i < sampling->count; i++) {
            sampling->rows[i].value =
                steady_ms(sampling, sampling->cases[i]->samples.items + first, unit, STAGE_SUBMIT);
        }
        Fit fit = fit_least_squares(sampling->rows, sampling->count, terms);
        for (int term = 0; term < TERMS; term++) {
            tally_add(&tallies[term], fit.coefficients[term]);
        }
    }
    for (int term = 0; term < TERMS; term++) {
        margins[term] = tally_margin(&tallies[term], REPORT_CONFIDENCE);
    }
    fill_rows(sampling);
}

static Cost cost_of_term(const Sampling *sampling, const Fit *fit, int term, double margin) {
    unsigned varying = varying_terms(sampling, sampling->count);
    unsigned bit = 1U << term;
    if (!(varying & bit)) {
        return unknown(MODEL[term].constant);
    }
    if (!(fit_least_squares(sampling->rows, sampling->count, varying & ~bit).independent & bit)) {
        return unknown("in these cases it changes only together with other work; try --suite all");
    }
    if (!(fit->used & bit)) {
        return unknown("more of it made no frame slower");
    }
    // The cases may also stray from the model by more than their rounds do from each other.
    if (fit->degrees_of_freedom > 0) {
        double t = student_t(REPORT_CONFIDENCE, fit->degrees_of_freedom);
        margin = fmax(margin, t * sqrt(fit->variances[term]));
    }
    double value = fit->coefficients[term] * MODEL[term].units_a_ms;
    margin *= MODEL[term].units_a_ms;
    return (Cost){value, fmax(value - margin, fmin(value, 0)), value + margin, NULL};
}

static Cost break_even(const Cost *costs) {
    Cost draw = costs[COST_DRAW];
    const Cost *buffer = &costs[COST_SWITCH];
    const Cost *triangle = &costs[COST_TRIANGLE];
    if (!buffer->reason) {
        draw = (Cost){draw.value + buffer->value, draw.low + buffer->low, draw.high + buffer->high,
                      NULL};
    }
    if (!(draw.low > 0 && triangle->low > 0)) {
        return unknown("it needs the costs of a draw and of a triangle, both clear of zero");
    }
    double units = MODEL[COST_TRIANGLE].units_a_ms / MODEL[COST_DRAW].units_a_ms;
    return (Cost){units * draw.value / triangle->value, units * draw.low / triangle->high,
                  units * draw.high / triangle->low, NULL};
}

// Each case in turn is predicted from the rest, unless it alone shows some cost.
static void hold_out_each(Sampling *sampling, CostModel *model) {
    FitRow *rows = sampling->rows;
    size_t rest = sampling->count - 1;
    unsigned terms = varying_terms(sampling, sampling->count);
    int freedom = fit_least_squares(rows, sampling->count, terms).degrees_of_freedom;
    for (size_t i = 0; i < sampling->count; i++) {
        FitRow held = rows[i];
        rows[i] = rows[rest];
        if (varying_terms(sampling, rest) == terms &&
            fit_least_squares(rows, rest, terms).degrees_of_freedom == freedom - 1) {
            Fit fit = fit_positive(rows, rest, terms);
            double miss = fit_predict(&fit, &held) - held.value;
            CaseResult *result = sampling->cases[i];
            result->held_out_ms = result->summaries[MEASURE_FRAME].median * (1 + miss / held.scale);
            model->worst_error = fmax(model->worst_error, fabs(miss) / held.scale);
            model->held_out++;
        }
        rows[i] = held;
    }
}

static void fit_model(Sampling *sampling, size_t frames_a_round, CostModel *model) {
    sampling->terms = separable_terms(sampling);
    model->parts_switches = sampling->terms >> COST_SWITCH & 1;
    fill_rows(sampling);
    Fit fit =
        fit_positive(sampling->rows, sampling->count, varying_terms(sampling, sampling->count));
    double margins[TERMS];
    margins_between_rounds(sampling, frames_a_round, fit.used, margins);
    for (int term = 0; term < PRICED_TERMS; term++) {
        model->costs[term] = cost_of_term(sampling, &fit, term, margins[term]);
    }
    hold_out_each(sampling, model);
    model->fitted = (int)sampling->count;
    for (size_t i = 0; i < sampling->count; i++) {
        sampling->cases[i]->in_model = true;
    }
}

// NaN if it uploaded nothing.
static Ratio upload_rate(const CaseResult *result, size_t frames_a_round) {
    size_t unit = frames_a_unit(frames_a_round, result->samples.count);
    MeanTally logs = {0};
    for (size_t first = 0; first + unit <= result->samples.count; first += unit) {
        double bytes = 0;
        double ms = 0;
        for (size_t i = first; i < first + unit; i++) {
            bytes += result->samples.items[i].values[MEASURE_BYTES_UPLOADED];
            ms += result->samples.items[i].values[STAGE_UPLOAD];
        }
        if (bytes > 0 && ms > 0) {
            tally_add_log(&logs, bytes / ms / 1e6);
        }
    }
    return logs.count ? ratio_paired(&logs, REPORT_CONFIDENCE) : (Ratio){NAN, NAN, NAN};
}

// Its best case: in small buffers the calls are timed, and not the bytes.
static Cost cost_of_upload(const Results *results, UploadMethod method) {
    Cost best = unknown("no case regenerated the city with it; try --suite upload");
    for (size_t i = 0; i < results->cases.count; i++) {
        const CaseResult *result = &results->cases.items[i];
        if (case_ran(result) && result->subject.strategy.upload == method &&
            case_regen(&results->workload, &result->subject).kind == REGEN_FRAME) {
            Ratio rate = upload_rate(result, (size_t)results->workload.frames);
            if (rate.ratio > (best.reason ? 0 : best.value)) {
                best = (Cost){rate.ratio, rate.low, rate.high, NULL};
            }
        }
    }
    return method == UPLOAD_PERSISTENT && !results->persistent_mapping
               ? unknown("the driver has no glBufferStorage, so glBufferSubData stood in")
               : best;
}

static bool fit_sampling(Results *results, Sampling *sampling, Error *error) {
    choose_cases(results, sampling);
    if (sampling->count < 2) {
        for (int term = 0; term < PRICED_TERMS; term++) {
            results->model.costs[term] = unknown("it needs two cases with plain draws and the same "
                                                 "camera and detail; try --suite all");
        }
        return true;
    }
    sampling->floor_ms = results->fill_floor_ms;
    sampling->frames = SIZE_MAX;
    for (size_t i = 0; i < sampling->count; i++) {
        sampling->frames = min_size(sampling->frames, sampling->cases[i]->samples.count);
    }
    sampling->scratch = malloc(sampling->frames * sizeof *sampling->scratch);
    if (!sampling->scratch) {
        return fail_memory(error);
    }
    fit_model(sampling, (size_t)results->workload.frames, &results->model);
    free(sampling->scratch);
    return true;
}

bool costs_fit(Results *results, Error *error) {
    CostModel *model = &results->model;
    *model = (CostModel){0};
    for (size_t i = 0; i < results->cases.count; i++) {
        results->cases.items[i].in_model = false;
        results->cases.items[i].held_out_ms = NAN;
    }
    Sampling *sampling = malloc(sizeof *sampling);
    bool fitted = sampling ? fit_sampling(results, sampling, error) : fail_memory(error);
    free(sampling);
    model->costs[COST_BREAK_EVEN] = break_even(model->costs);
    for (UploadMethod method = 0; method < UPLOAD_COUNT; method++) {
        model->costs[COST_UPLOAD + (int)method] = cost_of_upload(results, method);
    }
    return fitted;
}
