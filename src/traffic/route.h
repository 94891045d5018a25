// A course and its timetable. Vehicles go round in platoons, one each TRAFFIC_CYCLE, and every
// platoon waits as long at the same places, as if at signals. So all that happens on the roads
// repeats with the cycle, and two routes that never meet in one cycle never meet at all.
#pragma once

#include "base/bounds.h"
#include "traffic/course.h"

// Seconds.
#define TRAFFIC_CYCLE 40.0
#define BRAKING_TIME 5.0 // from full speed to rest, and from rest to full speed

// A vehicle does what the one before it did REACTION_TIME ago, QUEUE_GAP of free time further back
// (Newell's model of car following). That keeps them apart, however the first one brakes, as long
// as queues form only where free speeds are at least QUEUE_SPEED.
#define REACTION_TIME 1.0
#define QUEUE_GAP 0.68
#define QUEUE_SPEED 10.0

typedef struct Halt {
    double place; // in free time
    double delay; // the seconds that it costs; a short one only slows the platoon
    double start; // when the first platoon begins to brake for it
} Halt;

typedef struct Route {
    Course course;
    Bounds bounds; // of the course
    uint64_t random;
    bool takes_buses;
    int rank;
    int platoon;       // the most vehicles in one
    int platoon_count; // a lap takes this many cycles; 0 until there is a timetable
    ARRAY(Halt) halts; // within one lap of the first
} Route;

typedef ARRAY(Route) RouteList;

static inline VehicleKind route_largest(const Route *route) {
    return route->takes_buses ? VEHICLE_BUS : VEHICLE_VAN;
}

// How a vehicle is getting on.
typedef struct Progression {
    double metres;  // of its front along the course
    double braking; // from 0 to 1
} Progression;

// Of the vehicle that has `place` others before it in its platoon.
Progression route_progression(const Route *route, int platoon, int place, double seconds);

void route_free(Route *route);
