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
    int seconds; // more rounds follow, until the heat has lasted about this long
    bool windowed;
    bool aimed;
    CameraSite at; // if `aimed`
} Workload;

// The workload's, as far as the case does not bring its own.
CityOptions case_city(const Workload *workload, const Case *subject);
DrawSettings case_settings(const Workload *workload, const Case *subject);
Regen case_regen(const Workload *workload, const Case *subject);

// Equal for two runs whose frames are the same work, given the same city and strategy.
uint64_t workload_digest(const Workload *workload, const CaseList *cases);

// Its last step, for a workload that is `aimed`.
uint64_t digest_aimed(uint64_t digest, CameraSite at);
