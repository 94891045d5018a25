// Sweeps map sizes until a budget breaks, for each strategy. Each size runs in a child process, so
// that neither a hang nor a crash loses the sizes before it.
#pragma once

#include "bench/results.h"

typedef enum Outcome {
    OUTCOME_OK,
    OUTCOME_SLOW,
    OUTCOME_MEMORY,
    OUTCOME_TIMEOUT,
    OUTCOME_FAILED,
    OUTCOME_COUNT
} Outcome;

extern const char *const OUTCOME_NAMES[OUTCOME_COUNT];

// It has no pointers, because the child fills it in shared memory.
typedef struct StressRow {
    int size;
    Outcome outcome;
    Error reason; // for any outcome but OUTCOME_OK
    double estimate_mb;

    // Where it ran.
    uint64_t buildings;
    double generation_ms; // to lay out the whole map
    double first_frame_ms, fill_floor_ms, fill_layer_ms, peak_rss_mb;
    Summary summaries[MEASURE_COUNT];
} StressRow;

static inline bool row_ran(const StressRow *row) {
    return row->outcome == OUTCOME_OK || row->outcome == OUTCOME_SLOW;
}

typedef struct StressDesc {
    const int *sizes; // with none, it searches for the largest size within the budget
    int size_count;
    double budget_ms, timeout_seconds;
    const CaseList *cases;
    CityOptions city; // these two are for the estimate
    DrawSettings settings;
    Provenance provenance; // the first size that runs fills in the device and the workload

    // Runs in the child: benchmarks one case on a map of this size. `*hopeless` says that a
    // failure has nothing to do with the size, such as having no GL driver.
    bool (*measure)(void *context, const Case *subject, int size, Results *results, bool *hopeless,
                    Error *error);
    void (*announce)(void *context, const Case *subject,
                     const StressRow *row); // before it runs; may be NULL
    void *context;
} StressDesc;

typedef struct Sweep {
    Case subject;
    Error refusal;         // why it was skipped; its status is STATUS_OK otherwise
    ARRAY(StressRow) rows; // as listed, or by size after a search
} Sweep;

typedef struct Stress {
    const StressDesc *desc;
    Provenance provenance;
    ARRAY(Sweep) sweeps; // one for each case that was reached
} Stress;

// Call it before opening any output: a child that had to start from main does its work here.
void stress_resume(const StressDesc *desc);

// Call it before starting any thread or GL context. A strategy that cannot run at any size is
// skipped, and the run fails if all are. An interruption keeps the finished rows, and fails only
// if there are none. Free the result either way.
bool stress_run(const StressDesc *desc, Stress *stress, Error *error);
void stress_free(Stress *stress);

// The largest size within the budget, and the smallest that was tried beyond it. Either may be
// NULL.
const StressRow *sweep_largest(const Sweep *sweep);
const StressRow *sweep_stopper(const Sweep *sweep);
