// What `compare` needs of a JSON report.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "bench/statistics.h"

typedef struct SavedCase {
    char name[96]; // its strategy and camera
    bool ran;
    double median_ms;
    LogTally ms, floors; // the rounds' medians, and the same over each round's fill floor
} SavedCase;

typedef struct Text {
    char text[128];
} Text;

typedef struct SavedReport {
    Text digest, workload, gl_renderer;
    double fill_floor_ms;
    ARRAY(SavedCase) cases; // the caller frees these, after a failure too
} SavedReport;

bool saved_report_load(const char *path, SavedReport *report, Error *error);
