#include "bench/score.h"

#include "base/numbers.h"

const ScorePartDesc SCORE_PARTS[PART_COUNT] = {
    [PART_DRAWING] = {"drawing", "Drawing"},
    [PART_DRAW_CALLS] = {"draw_calls", "Draw calls"},
    [PART_REGENERATING] = {"regenerating", "Regenerating"},
};

// Turns are too long for a minute to hold this many.
enum { MOST_ROUNDS = 1000 };

static size_t count_rounds(const Results *results, const CaseResult *result) {
    return min_size(result->samples.count / (size_t)results->workload.frames, MOST_ROUNDS);
}

static double round_ms(const Results *results, const CaseResult *result, size_t round) {
    size_t frames = (size_t)results->workload.frames;
    double sum = 0;
    for (size_t i = round * frames; i < (round + 1) * frames; i++) {
        const double *ms = result->samples.items[i].values;
        sum += result->subject.trial->regenerated ? building_ms(ms) : ms[MEASURE_FRAME];
    }
    return sum / (double)frames;
}

double score_ms(const Results *results, const CaseResult *result) {
    double times[MOST_ROUNDS];
    size_t rounds = count_rounds(results, result);
    for (size_t round = 0; round < rounds; round++) {
        times[round] = round_ms(results, result, round);
    }
    return median_of(times, rounds);
}

static double points_for(double ms) {
    return 100 * 1000 / ms;
}

// Every part has as many trials, so a round's score goes with the geometric mean of its times.
static double margin_between_rounds(const Results *results) {
    MeanTally rounds = {0};
    for (size_t round = 0; round < count_rounds(results, results->cases.items); round++) {
        MeanTally logs = {0};
        for (size_t i = 0; i < results->cases.count; i++) {
            tally_add_log(&logs, round_ms(results, &results->cases.items[i], round));
        }
        tally_add(&rounds, logs.mean);
    }
    return expm1(tally_margin(&rounds, REPORT_CONFIDENCE));
}

Score score_of(const Results *results) {
    MeanTally parts[PART_COUNT] = {0};
    for (size_t i = 0; i < results->cases.count; i++) {
        const CaseResult *result = &results->cases.items[i];
        if (results->interrupted || !case_ran(result)) {
            return (Score){NAN, {NAN, NAN, NAN}, NAN};
        }
        tally_add_log(&parts[result->subject.trial->part], points_for(score_ms(results, result)));
    }
    Score score = {.margin = margin_between_rounds(results)};
    MeanTally whole = {0};
    for (int part = 0; part < PART_COUNT; part++) {
        score.parts[part] = exp(parts[part].mean);
        tally_add(&whole, parts[part].mean);
    }
    score.overall = exp(whole.mean);
    return score;
}
