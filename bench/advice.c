#include "bench/advice.h"

#include "base/numbers.h"

bool as_good_as_fastest(const CaseResult *result) {
    double lag = 1 / result->to_fastest.ratio;
    return lag <= 1.05 || (lag <= 1.5 && within_noise(result->to_fastest));
}

typedef struct Candidate {
    Stretch stretch;
    int steps;
    double merit;
} Candidate;

static Candidate follow(const Results *results, const BatchAdvice *advice, int step,
                        const CaseResult *start) {
    Candidate candidate = {.stretch = {.first = start, .last = start}, .merit = 1};
    for (; step < advice->step_count; step++) {
        const CaseResult *next =
            in_group_with(results, advice->baselines[step], &start->subject.strategy);
        if (!next || !as_good_as_fastest(next)) {
            break;
        }
        candidate.stretch.last = next;
        candidate.steps++;
        candidate.merit *= next->to_fastest.ratio;
    }
    if (start == start->baseline) {
        candidate.merit = INFINITY; // nobody should leave it for a gain that may not be there
    }
    return candidate;
}

// Where the ratio of their times passes 1, between two steps on logarithmic scales.
static double crossing_of(const Results *results, const CaseResult *old_before,
                          const CaseResult *new_after) {
    const CaseResult *new_before =
        in_group_with(results, old_before->baseline, &new_after->subject.strategy);
    const CaseResult *old_after =
        in_group_with(results, new_after->baseline, &old_before->subject.strategy);
    double share = 0.5;
    if (new_before && old_after) {
        double before = log(new_before->speedup.ratio / old_before->speedup.ratio);
        double after = log(new_after->speedup.ratio / old_after->speedup.ratio);
        share = after > before ? clamp_real(before / (before - after), 0, 1) : share;
    }
    return exp(lerp(log(case_objects(old_before)), log(case_objects(new_after)), share));
}

// Greedy covering: from each step, the strategy that stays good for longest.
static void cover_steps(const Results *results, BatchAdvice *advice) {
    for (int step = 0; step < advice->step_count;) {
        Candidate best = follow(results, advice, step, advice->baselines[step]->fastest);
        for (const CaseResult *each = advice->baselines[step]; each;
             each = next_in_group(results, each)) {
            Candidate other = follow(results, advice, step, each);
            if (other.steps > best.steps ||
                (other.steps == best.steps && other.merit > best.merit)) {
                best = other;
            }
        }
        if (advice->stretch_count) {
            const Stretch *before = &advice->stretches[advice->stretch_count - 1];
            best.stretch.crossing = crossing_of(results, before->last, best.stretch.first);
        }
        advice->stretches[advice->stretch_count++] = best.stretch;
        step += best.steps; // at least one, as the fastest is as good as itself
    }
}

BatchAdvice advice_for(const Results *results, bool regenerated) {
    BatchAdvice advice = {0};
    const CaseResult *baseline = next_group(results, NULL);
    for (const CaseResult *first = baseline; first; first = next_group(results, first)) {
        // Where the baseline was refused, speed-ups are over another and do not belong in a curve.
        if (first->subject.trial->regenerated == regenerated &&
            !switches_differing(&first->subject.strategy, &baseline->subject.strategy)) {
            advice.baselines[advice.step_count++] = first;
        }
    }
    cover_steps(results, &advice);
    return advice;
}
