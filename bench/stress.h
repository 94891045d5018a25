// Sweeps map sizes until a budget breaks, for each strategy. Each size runs in a child process, so
// that neither a hang nor a crash loses the sizes before it.
#pragma once

#include "bench/size_search.h"
#include "io/city_file.h"

// What one child measures.
typedef struct StressJob {
    Case subject;
    int size;
    bool regenerated; // in every frame, and only for its times
} StressJob;

typedef struct StressDesc {
    const int *sizes; // with none, it searches for the largest size within the budget
    int size_count;
    double budget_ms, first_frame_budget_ms, timeout_seconds;
    bool regenerates; // the workload itself, which then needs no second run for that
    const CaseList *cases;
    const CityFile *file; // these three are for the estimate
    CityOptions city;
    DrawSettings settings;
    Provenance provenance; // the first size that runs fills in the device and the workload

    // Runs in the child: benchmarks the job. `*hopeless` says that a
    // failure has nothing to do with the size, such as having no GL driver.
    bool (*measure)(void *context, const StressJob *job, Results *results, bool *hopeless,
                    Error *error);
    void (*announce)(void *context, const Case *subject,
                     const StressRow *row); // before it runs; may be NULL
    void *context;
} StressDesc;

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
