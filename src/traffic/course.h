// The line that vehicles follow round a circuit, with its corners rounded, and the pace at which
// they would take it if they never had to wait. Time at that pace is called "free time".
#pragma once

#include "building/overlap.h"
#include "kit/vehicle.h"
#include "traffic/circuits.h"

// Metres a second: on a straight, and round the tightest bend.
#define CRUISE_SPEED 11.0
#define BEND_SPEED 6.0

typedef struct Waypoint {
    Vec3 at;
    double metres, seconds; // from the first; the seconds are free time
    double turning;         // radians, summed over the waypoints before, whichever way they turn
    double heading;         // likewise, but with turns away from the kerb taken off
} Waypoint;

// The last waypoint is the first again, a lap later. Places along it may be in any lap.
typedef struct Course {
    ARRAY(Waypoint);
    int kerb; // as in Lane
} Course;

// Leaves it empty if the lanes make no line that can be driven. False when memory runs out.
bool course_lay(Course *course, const Lane *lanes, size_t count);

static inline const Waypoint *course_lap(const Course *course) {
    return &course->items[course->count - 1];
}

// The first two count on from lap to lap.
double course_seconds(const Course *course, double metres);
double course_metres(const Course *course, double seconds);
Vec3 course_point(const Course *course, double metres);

// Over a stretch: all of its turning, and how far it ends up turned towards the kerb.
typedef struct CourseBend {
    double turning, heading;
} CourseBend;

CourseBend course_bend(const Course *course, double from_metres, double to_metres);

// A vehicle lies along the chord from its front, which is on the course, to the point that is its
// length behind. In a turn round the kerb it swings out from there, to clear it.
typedef struct VehiclePose {
    Vec3 middle, forward;
} VehiclePose;

VehiclePose course_pose(const Course *course, double front_metres, VehicleKind kind);
TurnedRect vehicle_footprint(VehiclePose pose, VehicleKind kind);

// No part of such a vehicle is further from the course than this, while it passes a stretch.
double course_sweep(const Course *course, double from_metres, double to_metres, VehicleKind kind);
