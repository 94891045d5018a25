// All that the cases of a run have in common.
#pragma once

#include "bench/cases.h"
#include "frame/regen.h"
#include "frame/settings.h"

// A round's frames are spread evenly over this much of the camera's motion.
enum { ROUND_SECONDS = 10 };

typedef struct Workload {
    const City *city;
    DrawSettings settings; // each case brings its own strategy
    Motion motion;         // and its own kind of camera
    Regen regen;
    int frames, rounds, warmup;
    bool windowed;
} Workload;

static inline Regen case_regen(const Workload *workload, const Case *subject) {
    return subject->suite == SUITE_UPLOAD ? (Regen){.kind = REGEN_FRAME} : workload->regen;
}

// Equal for two runs whose frames are the same work, given the same city and strategy.
uint64_t workload_digest(const Workload *workload, const CaseList *cases);
