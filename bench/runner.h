// Runs cases in interleaved rounds, so that a machine's drift falls on all of them alike.
#pragma once

#include "bench/player.h"

typedef struct RunDesc {
    Workload workload;
    const CaseList *cases;
    const char *const *arguments; // for the Provenance
    Renderer *renderer;
    Pool *pool;
    Window *window;    // may be NULL
    bool skips_census; // which lays out the whole map
    bool shows_draws;  // take each case's `draws_picture`

    // Told before each case's turn. May be NULL.
    void (*progress)(void *context, const Case *next, double share_done);
    void *context;
} RunDesc;

// A case that the device or the memory budget refuses is skipped, but a run in which memory let
// nothing run fails. An interruption keeps the finished rounds, and fails only if there are none.
// Free the results either way.
bool bench_run(const RunDesc *desc, Results *results, Error *error);
