// How a vehicle is drawn from where it is seen: its colour, its marks and the glow of its lamps.
#pragma once

#include "frame/frame.h"
#include "traffic/sector.h"

// Metres from a vehicle's middle, that its beams and nearly all of its shadow stay within.
#define VEHICLE_REACH 22.0

// Metres from the eye, where each ends. All fade out.
typedef struct TrafficRanges {
    double marks; // shadows and beams on the road
    double bodies, lamps;
    double any;
} TrafficRanges;

// How far off one metre covers one sample of the picture. Ranges go by that.
double sharp_distance(const Frame *frame);

// From 1 to 0, towards the end of a range.
static inline double fading(double distance, double range) {
    return 1 - smoothstep(0.7 * range, range, distance);
}

TrafficRanges traffic_ranges(const Frame *frame);

// Adds to the frame. False when memory runs out.
bool show_vehicle(Frame *frame, const TrafficRanges *ranges, const Vehicle *vehicle);

// With its lamps out, if it is within `range` metres.
bool show_parked(Frame *frame, VehicleKind kind, uint64_t random, const Affine *pose, double range);
