#include "bench/cost_fit.h"

#include "base/numbers.h"
#include "bench/least_squares.h"

#include <math.h>

enum { TERMS = COST_BREAK_EVEN };
_Static_assert((int)TERMS == (int)MAX_FIT_TERMS, "a column for each term");

typedef struct Term {
    Measure count;
    double units_a_ms;
    double least_range; // a count that changes by less than this between the cases tells nothing
    const char *constant;
} Term;

#define NO_STATE "no case changes it often enough; try --suite state"

static const Term MODEL[TERMS] = {
    [COST_FRAME] = {.units_a_ms = 1},
    [COST_DRAW] = {MEASURE_DRAWS, 1e3, 50,
                   "the cases make about as many draws; try --suite ladder"},
    [COST_SWITCH] = {MEASURE_BUFFER_SWITCHES, 1e3, 50,
                     "it needs many draws with and without one; try --suite all"},
    [COST_COLD_SWITCH] = {MEASURE_BUFFER_SWITCHES, 1e3, 50,
                          "it needs many cases with thousands of draws; try --suite all"},
    [COST_UNIFORM] = {MEASURE_UNIFORM_UPDATES, 1e3, 50, NO_STATE},
    [COST_RANGE] = {MEASURE_RANGE_BINDS, 1e3, 50, NO_STATE},
    [COST_BIND] = {MEASURE_TEXTURE_BINDS, 1e3, 50, NO_STATE},
    [COST_PROGRAM] = {MEASURE_PROGRAM_SWITCHES, 1e3, 50, NO_STATE},
    [COST_TRIANGLE] = {MEASURE_TRIANGLES, 1e6, 2000,
                       "the cases draw about as many triangles; try --suite ladder or all"},
};

// The cases that the model is fitted to, and a row for each.
typedef struct Sampling {
    CaseResult *cases[MAX_CASES];
    FitRow rows[MAX_CASES];
    size_t count;
    unsigned terms;      // that these cases could tell apart
    double switch_share; // of the price of a draw with its switch, where other cases tell that
    size_t frames;       // that all of them have
    double *scratch;     // for that many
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

static size_t gather_like(Results *results, const CaseResult *first, Sampling *sampling) {
    sampling->count = 0;
    for (size_t i = 0; fits_model(first) && i < results->cases.count; i++) {
        CaseResult *result = &results->cases.items[i];
        if (fits_model(result) && same_pixels(result, first)) {
            sampling->cases[sampling->count++] = result;
        }
    }
    return sampling->count;
}

// The pixels are the model's constant, so it takes the most cases that show the same picture.
static void choose_cases(Results *results, Sampling *sampling) {
    const CaseResult *best = results->cases.items;
    size_t most = 0;
    for (size_t i = 0; i < results->cases.count; i++) {
        if (gather_like(results, &results->cases.items[i], sampling) > most) {
            most = sampling->count;
            best = &results->cases.items[i];
        }
    }
    gather_like(results, best, sampling);
}

// Those of the `buffers` suite that only draw and switch.
static void choose_boxes(Results *results, Sampling *sampling) {
    sampling->count = 0;
    for (size_t i = 0; i < results->cases.count; i++) {
        CaseResult *result = &results->cases.items[i];
        if (fits_model(result) && result->subject.suite == SUITE_BUFFERS &&
            result->subject.strategy.state == STATE_SHARED) {
            sampling->cases[sampling->count++] = result;
        }
    }
}

// Without pooled draws by the hundred, switches go so nearly with draws that any parting of their
// prices would be noise.
static bool has_pooled_draws(const Sampling *sampling) {
    enum { MANY_DRAWS = 200 };
    bool pooled = false;
    for (size_t i = 0; i < sampling->count; i++) {
        const CaseResult *result = sampling->cases[i];
        pooled |= result->subject.strategy.batch == BATCH_POOLED &&
                  result->summaries[MEASURE_DRAWS].median >= MANY_DRAWS;
    }
    return pooled;
}

// With few cases, one alone would decide where the price of a switch bends.
static unsigned separable_terms(const Sampling *sampling) {
    enum { MANY_CASES = 16 };
    return ~((unsigned)!has_pooled_draws(sampling) << COST_SWITCH |
             (unsigned)(sampling->count < MANY_CASES) << COST_COLD_SWITCH);
}

// The median of some frames, less the engine's own work before it submits them.
static double drawing_ms(const CaseResult *result, size_t first, size_t count, double *scratch) {
    for (size_t i = 0; i < count; i++) {
        const double *ms = result->samples.items[first + i].values;
        scratch[i] = ms[MEASURE_FRAME];
        for (int stage = 0; stage < STAGE_SUBMIT; stage++) {
            scratch[i] -= ms[stage];
        }
    }
    return median_of(scratch, count);
}

// Errors count as shares of the frame, or the slowest case alone would decide.
static void fill_rows(Sampling *sampling) {
    for (size_t i = 0; i < sampling->count; i++) {
        const CaseResult *result = sampling->cases[i];
        FitRow *row = &sampling->rows[i];
        *row = (FitRow){.terms[COST_FRAME] = 1,
                        .value = drawing_ms(result, 0, sampling->frames, sampling->scratch),
                        .scale = result->summaries[MEASURE_FRAME].median};
        for (int term = COST_DRAW; term < TERMS; term++) {
            row->terms[term] = result->summaries[MODEL[term].count].median;
        }
        row->terms[COST_DRAW] =
            lerp(row->terms[COST_DRAW], row->terms[COST_SWITCH], sampling->switch_share);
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
        for (int term = COST_DRAW; term < TERMS; term++) {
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
                drawing_ms(sampling->cases[i], first, unit, sampling->scratch);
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
            sampling->cases[i]->held_out_ms = held.scale + miss;
            model->worst_error = fmax(model->worst_error, fabs(miss) / held.scale);
            model->held_out++;
        }
        rows[i] = held;
    }
}

static void fit_prices(Sampling *sampling, size_t frames_a_round, Cost costs[TERMS]) {
    for (int term = 0; term < TERMS; term++) {
        costs[term] = unknown(
            "it needs two cases with plain draws and the same camera and detail; try --suite all");
    }
    if (sampling->count < 2) {
        return;
    }
    sampling->frames = SIZE_MAX;
    for (size_t i = 0; i < sampling->count; i++) {
        sampling->frames = min_size(sampling->frames, sampling->cases[i]->samples.count);
    }
    sampling->terms = separable_terms(sampling);
    fill_rows(sampling);
    Fit fit =
        fit_positive(sampling->rows, sampling->count, varying_terms(sampling, sampling->count));
    double margins[TERMS];
    margins_between_rounds(sampling, frames_a_round, fit.used, margins);
    for (int term = 0; term < TERMS; term++) {
        costs[term] = cost_of_term(sampling, &fit, term, margins[term]);
    }
}

// A switch's share of the price of a draw with its switch. The boxes give only this: each is a mesh
// of its own, far from the last in memory, which makes both prices higher than a wall's.
static Cost share_of_switch(Results *results, Sampling *sampling) {
    Cost costs[TERMS];
    choose_boxes(results, sampling);
    fit_prices(sampling, (size_t)results->workload.frames, costs);
    Cost draw = costs[COST_DRAW].reason ? (Cost){0} : costs[COST_DRAW];
    Cost buffer = costs[COST_SWITCH];
    if (sampling->count < 3 || buffer.reason) {
        return unknown(sampling->count < 3 ? MODEL[COST_SWITCH].constant : buffer.reason);
    }
    return (Cost){buffer.value / (buffer.value + draw.value),
                  buffer.low > 0 ? buffer.low / (buffer.low + draw.high) : 0,
                  1 - draw.low / (draw.low + buffer.high), NULL};
}

static void part_switch_from_draw(Cost *costs, Cost share) {
    Cost both = costs[COST_DRAW];
    costs[COST_SWITCH] =
        (Cost){both.value * share.value, both.low * share.low, both.high * share.high, NULL};
    costs[COST_DRAW] = share.value < 1
                           ? (Cost){both.value * (1 - share.value), both.low * (1 - share.high),
                                    both.high * (1 - share.low), NULL}
                           : unknown("without a switch, more of it made no frame slower");
}

static void fit_model(Results *results, Sampling *sampling) {
    CostModel *model = &results->model;
    Cost *costs = model->costs;
    Cost share = share_of_switch(results, sampling);
    choose_cases(results, sampling);
    bool by_share = !share.reason && !has_pooled_draws(sampling);
    sampling->switch_share = by_share ? share.value : 0;
    fit_prices(sampling, (size_t)results->workload.frames, costs);
    costs[COST_BREAK_EVEN] = break_even(costs);
    model->parts_switches = by_share || has_pooled_draws(sampling);
    if (by_share && !costs[COST_DRAW].reason) {
        part_switch_from_draw(costs, share);
    } else if (!model->parts_switches) {
        costs[COST_SWITCH] = share;
    }
    if (sampling->count < 2) {
        return;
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

bool costs_fit(Results *results, Error *error) {
    CostModel *model = &results->model;
    *model = (CostModel){0};
    size_t most_frames = 1;
    for (size_t i = 0; i < results->cases.count; i++) {
        CaseResult *result = &results->cases.items[i];
        result->in_model = false;
        result->held_out_ms = NAN;
        most_frames = max_size(most_frames, result->samples.count);
    }
    Sampling *sampling = calloc(1, sizeof *sampling);
    double *scratch = malloc(most_frames * sizeof *scratch);
    bool fitted = (sampling && scratch) || fail_memory(error);
    if (fitted) {
        sampling->scratch = scratch;
        fit_model(results, sampling);
    }
    free(scratch);
    free(sampling);
    for (UploadMethod method = 0; method < UPLOAD_COUNT; method++) {
        model->costs[COST_UPLOAD + (int)method] = cost_of_upload(results, method);
    }
    return fitted;
}
