// Ready sets of cases, each of which answers one question.
#pragma once

#include "camera/motion.h"
#include "frame/settings.h"

typedef enum Suite {
    SUITE_LADDER,
    SUITE_STATE,
    SUITE_UPLOAD, // its cases regenerate the city in every frame, or nothing would be uploaded
    SUITE_CHUNKS,
    SUITE_BUFFERS,
    SUITE_ALL, // those above
    SUITE_SCALE,
    SUITE_SCORE,
    SUITE_NONE // the combinations of the lists that were given
} Suite;

extern const char *const SUITE_NAMES[SUITE_NONE];

typedef enum ScorePart { PART_DRAWING, PART_DRAW_CALLS, PART_REGENERATING, PART_COUNT } ScorePart;

// One piece of work in a suite that brings its own cities.
typedef struct Trial {
    const char *name;
    int size;
    bool regenerated; // in every frame
    Strategy strategy;
    MotionKind camera;
    CityLayout layout;
    Quality quality; // QUALITY_AUTO for the run's
    int objects;     // in `scale`: about how many buildings it shows
    ScorePart part;  // in `score`
} Trial;

typedef struct SuiteDesc {
    const char *title;
    int size; // the map's side, unless one is given; with trials, the largest of theirs to run

    // With both, each trial runs each strategy in place of its own.
    const Strategy *strategies;
    const Trial *trials;
    size_t strategy_count, trial_count;

    // In place of `strategies`, for a model.
    const Strategy *for_models;
    size_t for_models_count;

    int seconds; // see Workload

    // Of a suite that fixes its whole workload; otherwise 0.
    int version;       // changes with the work; results of two versions do not compare
    int width, height; // pixels
    int frames, rounds;
} SuiteDesc;

extern const SuiteDesc SUITES[SUITE_NONE + 1];

enum { SCALE_STEPS = 7 }; // the counts of objects that `scale` tries

CityOptions trial_city(Suite suite, const Trial *trial, uint32_t seed);
