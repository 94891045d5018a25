// What `compare` needs of a JSON report.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "bench/statistics.h"
#include "bench/switches.h"

// What a frame's time is held against. Older reports have no layer.
typedef enum Yardstick {
    YARDSTICK_NONE,
    YARDSTICK_FLOOR,
    YARDSTICK_LAYER,
    YARDSTICK_COUNT
} Yardstick;

typedef struct SavedCase {
    Label name;
    bool ran;
    double median_ms;
    MeanTally logs[YARDSTICK_COUNT]; // of the rounds' medians, over each round's yardstick
} SavedCase;

typedef struct SavedReport {
    Label digest, workload, gl_renderer;
    double yardsticks_ms[YARDSTICK_COUNT]; // 0 for one that it lacks
    ARRAY(SavedCase) cases;                // the caller frees these, after a failure too
} SavedReport;

bool saved_report_load(const char *path, SavedReport *report, Error *error);
