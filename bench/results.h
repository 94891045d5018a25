// What a run measured: plain data, which the runner fills and the reports read.
#pragma once

#include "bench/statistics.h"
#include "bench/system.h"
#include "bench/workload.h"
#include "frame/stats.h"

// What is recorded of each frame. The first STAGE_COUNT are the times of the Stages.
typedef enum Measure {
    MEASURE_GPU = STAGE_COUNT, // NaN where timer queries cannot be trusted
    MEASURE_FRAME,
    MEASURE_DRAWS,
    MEASURE_TRIANGLES,
    MEASURE_BUILDINGS,
    MEASURE_FAR_BUILDINGS,
    MEASURE_DISTRICTS_BUILT,
    MEASURE_LOTS_BUILT,
    MEASURE_MESHES_BUILT,
    MEASURE_BYTES_UPLOADED,
    MEASURE_COUNT
} Measure;

// The measures before this one are milliseconds, and the rest are counts.
enum { TIME_MEASURES = MEASURE_DRAWS };

const char *measure_name(int measure);

typedef struct Sample {
    double start_ms; // on clock_ms
    double values[MEASURE_COUNT];
} Sample;

typedef struct CaseResult CaseResult;

// How a case's pictures compare with another's, at the pose where they differ most.
typedef struct Match {
    const CaseResult *reference; // NULL where there is none
    size_t differing;            // pixels
    int pose;
    bool failed;
} Match;

struct CaseResult {
    Case subject;
    Error refusal;         // why it was skipped; its status is STATUS_OK otherwise
    ARRAY(Sample) samples; // whole rounds only
    double first_frame_ms; // from an empty cache
    size_t gpu_bytes;      // the most that it held
    uint8_t *pictures;     // one for each check pose
    bool shares_pictures;  // with an earlier case whose own are identical

    // Derived once the rounds are over.
    Summary summaries[MEASURE_COUNT];
    const CaseResult *baseline; // the first case that ran with this camera
    Ratio speedup;
    Match same_merge, other_merge;
};

typedef struct Round {
    double fill_floor_ms, rss_mb;
} Round;

typedef struct Results {
    Provenance provenance;
    Workload workload;
    CityCensus census;
    double census_ms; // to lay out the whole map
    ARRAY(CaseResult) cases;
    ARRAY(Round) rounds;
    double start_ms, fill_floor_ms, peak_rss_mb;
    bool interrupted;
} Results;

static inline bool case_ran(const CaseResult *result) {
    return result->refusal.status == STATUS_OK && result->samples.count > 0;
}

// Counted from 1, as in the reports.
static inline int case_number(const Results *results, const CaseResult *result) {
    return (int)(result - results->cases.items) + 1;
}

// Frames that follow each other share their luck, so intervals are taken over the medians of
// rounds. A run of one round has only its frames to offer. This is how many frames make one unit.
static inline size_t frames_a_unit(size_t frames_a_round, size_t frames_in_all) {
    return frames_in_all > frames_a_round ? frames_a_round : 1;
}

// Fills the summaries and speed-ups.
bool results_summarise(Results *results, Error *error);

void results_free(Results *results);
