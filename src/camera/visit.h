// The furnished storey that a walker is on: what stands in the way there, and the lift.
#pragma once

#include "camera/pilot.h"
#include "furniture/furnishing.h"

// Zero is valid.
typedef struct StoreyVisit {
    const Interior *interior; // NULL while the walker is in no furnished room
    BuildingSpace space;
    uint64_t key; // of the building that `storey` is of
    FurnishedFloor storey;
    double lift_wait; // seconds until the lift goes on
} StoreyVisit;

// The interior must last until the next call, or until `interior` is cleared. `key` names the
// building. These two are false when memory runs out.
bool visit_enter(StoreyVisit *visit, const Interior *interior, uint64_t key, int storey);

// While the walker is shut in the lift, steering up or down takes it from storey to storey. It
// keeps its place in the car, and so turns to the right by `turn` where the next car does.
bool visit_ride_lift(StoreyVisit *visit, Steering steering, double seconds, Vec3 *feet,
                     double *turn);

bool visit_is_in_lift(const StoreyVisit *visit, Vec3 feet);

// False if the feet were clear.
bool visit_push_out(const StoreyVisit *visit, double radius, Vec3 *feet);
