// What a run measured: plain data, which the runner fills and the reports read.
#pragma once

#include "base/memory.h"
#include "bench/costs.h"
#include "bench/statistics.h"
#include "bench/system.h"
#include "bench/workload.h"
#include "frame/stats.h"
#include "io/png.h"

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
    MEASURE_UNIFORM_UPDATES,
    MEASURE_TEXTURE_BINDS,
    MEASURE_PROGRAM_SWITCHES,
    MEASURE_BUFFER_SWITCHES,
    MEASURE_RANGE_BINDS,
    MEASURE_TRIANGLES_DRAWN, // NaN on a device that draws nothing
    MEASURE_COUNT
} Measure;

// The measures before this one are milliseconds, and the rest are counts.
enum { TIME_MEASURES = MEASURE_DRAWS };

const char *measure_name(int measure);

// Where a turn repeats its poses, a sample is the mean of the frames at one of them.
typedef struct Sample {
    double start_ms; // on clock_ms
    double values[MEASURE_COUNT];
} Sample;

// What a case has used of the device.
typedef struct DeviceUse {
    size_t bytes, estimated_bytes;  // the most that it held, and the part of that not counted
    uint64_t frames;                // timed, with the repeats
    uint64_t pass_frames;           // those whose passes were timed
    double pass_ms[GPU_PASS_COUNT]; // in all of those
} DeviceUse;

static inline double counted_mib(const DeviceUse *use) {
    return (double)(use->bytes - use->estimated_bytes) / MIB;
}

// NaN where passes are not timed.
static inline double mean_pass_ms(const DeviceUse *use, int pass) {
    return use->pass_frames ? use->pass_ms[pass] / (double)use->pass_frames : NAN;
}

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
    double spent_ms;       // on its turns in the rounds that were asked for
    size_t first_round;    // in Results.rounds
    DeviceUse device;
    uint8_t *pictures;      // one for each check pose
    bool shares_pictures;   // with an earlier case whose own are identical
    RgbImage draws_picture; // small, with a colour for each draw; its pixels may be NULL

    // Derived once the rounds are over.
    Summary summaries[MEASURE_COUNT];
    const CaseResult *baseline, *fastest; // the first that ran of its group, and the best
    const CaseResult *previous;           // the one that it is a step from; NULL for the baseline
    Ratio speedup, step, to_fastest;      // how many times as fast as each of the three
    Match same_merge, other_merge;
    bool blank; // its pictures are of one colour, so they prove nothing
    bool in_model;
    double held_out_ms; // its frame as the other cases predict it, or NaN
};

typedef struct Round {
    double fill_floor_ms, fill_layer_ms, rss_mb;
} Round;

typedef struct Results {
    Provenance provenance;
    Workload workload;
    CityCensus census;
    double census_ms; // to lay out the whole map
    ARRAY(CaseResult) cases;
    ARRAY(Round) rounds;
    double start_ms, fill_floor_ms, fill_layer_ms, peak_rss_mb;
    bool software, persistent_mapping; // of the device
    bool blank;                        // every picture was, as on a device that draws nothing
    CostModel model;
    bool interrupted;
} Results;

static inline bool case_ran(const CaseResult *result) {
    return result->refusal.status == STATUS_OK && result->samples.count > 0;
}

// The run's suite if that fixes its whole workload, and has reports of its own. Else SUITE_NONE.
static inline Suite fixed_suite(const Results *results) {
    Suite suite = results->cases.items->subject.suite;
    return SUITES[suite].version ? suite : SUITE_NONE;
}

// The stages of a frame that make its city and hand it to the device.
static inline double building_ms(const double stages[STAGE_COUNT]) {
    return stages[STAGE_LAYOUT] + stages[STAGE_PLAN] + stages[STAGE_MESH] + stages[STAGE_UPLOAD];
}

// Counted from 1, as in the reports.
static inline int case_number(const Results *results, const CaseResult *result) {
    return (int)(result - results->cases.items) + 1;
}

// The baseline of the first group, given NULL, or of the next. NULL after the last.
const CaseResult *next_group(const Results *results, const CaseResult *previous);

// The cases that ran in a baseline's group, in order, start with itself. NULL after the last.
const CaseResult *next_in_group(const Results *results, const CaseResult *previous);

// NULL if it did not run.
const CaseResult *in_group_with(const Results *results, const CaseResult *first,
                                const Strategy *strategy);

// The switches in which the group's cases differ.
unsigned varying_switches(const Results *results, const CaseResult *first);

// Frames that follow each other share their luck, so intervals are taken over the medians of
// rounds. A run of one round has only its frames to offer. This is how many frames make one unit.
static inline size_t frames_a_unit(size_t frames_a_round, size_t frames_in_all) {
    return frames_in_all > frames_a_round ? frames_a_round : 1;
}

// Fills the summaries, the speed-ups and `blank`. Call it after pictures_check.
bool results_summarise(Results *results, Error *error);

void results_free(Results *results);
