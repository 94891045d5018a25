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

TrafficRanges traffic_ranges(const Frame *frame);

// Adds to the frame. False when memory runs out.
bool show_vehicle(Frame *frame, const TrafficRanges *ranges, const Vehicle *vehicle);
