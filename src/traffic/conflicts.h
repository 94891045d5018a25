// Where vehicles on two courses, or on two parts of one, could touch. This goes by the ground that
// they sweep and not by junctions, so it holds for any tangle of mapped roads.
#pragma once

#include "traffic/route.h"

#define NO_RIVAL SIZE_MAX

// One route's side of a conflict. A bend that is too slow to queue on is one with no rival.
typedef struct Conflict {
    size_t route, rival; // the rival is the other side
    double from, to;     // free time: a vehicle's front arrives, and its back has left
    bool signalled;      // the two are straight, and cross
    double green;        // when in the cycle its signal would turn green
    uint64_t taken;      // the slots of the cycle in which a timetable has vehicles here
} Conflict;

typedef ARRAY(Conflict) ConflictList;

// Appends. False when memory runs out.
bool conflicts_find(ConflictList *conflicts, const RouteList *routes);
