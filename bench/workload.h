// All that the cases of a run have in common.
#pragma once

#include "bench/cases.h"
#include "frame/regen.h"
#include "frame/settings.h"

// A round's frames are spread evenly over this much of the camera's motion.
enum { ROUND_SECONDS = 10 };

// Where --at sends the built-in cameras, in degrees.
typedef struct CameraSite {
    double lat, lon;
} CameraSite;

typedef struct Workload {
    const City *city;
    DrawSettings settings; // each case brings its own strategy
    Motion motion;         // and its own kind of camera
    Regen regen;
    int frames, rounds, warmup;
    bool windowed;
    bool aimed;
    CameraSite at; // if `aimed`
} Workload;

static inline Regen case_regen(const Workload *workload, const Case *subject) {
    return subject->suite == SUITE_UPLOAD ? (Regen){.kind = REGEN_FRAME} : workload->regen;
}

// Equal for two runs whose frames are the same work, given the same city and strategy.
uint64_t workload_digest(const Workload *workload, const CaseList *cases);

// Its last step, for a workload that is `aimed`.
uint64_t digest_aimed(uint64_t digest, CameraSite at);
