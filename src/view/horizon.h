// Occlusion culling for a city of boxes that stand on the ground. Seen from the eye they make a
// skyline: for each compass direction, the steepest slope that is blocked, and from how far.
// The eye must be above
// the ground. Both operations round towards "visible", so any order is correct, and front to back
// culls most.
#pragma once

#include "base/rotation.h"
#include "frame/bounds.h"

enum { HORIZON_SECTORS = 8192 };

typedef struct Horizon {
    Vec3 eye;
    float slope[HORIZON_SECTORS];    // rays that rise less than this for each metre are blocked
    float distance[HORIZON_SECTORS]; // by the time they have gone this far over the ground
} Horizon;

void horizon_reset(Horizon *horizon, Vec3 eye);

// An opaque box that stands on the ground, turned about its corner.
typedef struct Occluder {
    PointXZ corner;
    Rotation turn;
    double width, depth, top;
} Occluder;

void horizon_add(Horizon *horizon, const Occluder *occluder);

bool horizon_hides(const Horizon *horizon, const Bounds *bounds);
