// Which strategy to use at which number of objects, going by the `scale` suite.
#pragma once

#include "bench/results.h"

// A run of steps over which one strategy is as good as any.
typedef struct Stretch {
    const CaseResult *first, *last; // that strategy's cases at the two ends
    double crossing; // the objects at which it overtakes the one before, interpolated; else 0
} Stretch;

typedef struct BatchAdvice {
    const CaseResult *baselines[SCALE_STEPS]; // of the steps that ran, by their objects
    Stretch stretches[SCALE_STEPS];           // as few as cover those
    int step_count, stretch_count;
} BatchAdvice;

BatchAdvice advice_for(const Results *results, bool regenerated);

// Its lag behind its group's fastest is too small to matter, or within noise and not large.
bool as_good_as_fastest(const CaseResult *result);

static inline int case_objects(const CaseResult *result) {
    return result->subject.trial->objects;
}
