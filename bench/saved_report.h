// What `compare` needs of a JSON report.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "bench/score.h"

// What a frame's time is held against. Older reports have no layer.
typedef enum Yardstick {
    YARDSTICK_NONE,
    YARDSTICK_FLOOR,
    YARDSTICK_LAYER,
    YARDSTICK_COUNT
} Yardstick;

// The work that is counted and not timed, and so has no noise.
typedef enum Counter {
    COUNTER_DRAWS,
    COUNTER_TRIANGLES,
    COUNTER_TRIANGLES_DRAWN,
    COUNTER_GPU_BYTES,
    COUNTER_BYTES_UPLOADED,
    COUNTER_COUNT
} Counter;

extern const char *const COUNTER_KEYS[COUNTER_COUNT];

typedef struct SavedCase {
    Label name;
    bool ran, picture_failed, blank;
    double median_ms;
    MeanTally logs[YARDSTICK_COUNT]; // of the rounds' medians, over each round's yardstick
    double counts[COUNTER_COUNT];    // NaN for one that it lacks
    double rounds, frames_timed;
} SavedCase;

typedef struct SavedReport {
    Label digest, workload, gl_renderer, gl_version, cpu, version;
    Label conditions;         // in words, such as "1280x720, quality low"
    Label advice[2];          // what `scale` said to use, still and regenerated; else empty
    double threads;           // 0 if it does not say
    double costs[COST_COUNT]; // NaN where they are not known
    double yardsticks_ms[YARDSTICK_COUNT]; // 0 for one that it lacks
    int score_version;                     // 0 unless it is of that suite
    Score score;                           // without its margin
    ARRAY(SavedCase) cases;                // the caller frees these, after a failure too
} SavedReport;

bool saved_report_load(const char *path, SavedReport *report, Error *error);

// Fails if they are scores of two versions.
bool scores_compare(const SavedReport *a, const SavedReport *b, Error *error);

// NULL if it has none of this name.
const SavedCase *saved_case(const SavedReport *report, const char *name);

// True if every picture was of one colour.
bool saved_report_blank(const SavedReport *report);
