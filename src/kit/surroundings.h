// What the backdrop shows round a city, so that its water does not end at the rim.
#pragma once

#include "base/rotation.h"
#include "kit/measures.h"

#include <math.h>

enum { MAX_SEAS = 4 };

// Water that meets the city's rim runs on to the horizon, straight away from the city's middle.
typedef struct Surroundings {
    double width, depth; // of the rim that the seas meet, in metres
    // Stretches of the rim, as shares of a lap. A stretch may pass the lap's start.
    float sea_starts[MAX_SEAS], sea_lengths[MAX_SEAS];
    // Or else a river that leaves at the least and the greatest x: its middle's z there, in metres.
    double river_ends[2], river_half_width;
} Surroundings;

// A lap starts in the north-west corner and runs clockwise, a quarter along each side. This is the
// inverse of lap_share in shaders/land.frag, and gives x and z from -1 to 1.
static inline PointXZ rim_point(double share) {
    double sides = 4 * (share - floor(share)), along = 2 * (sides - floor(sides)) - 1;
    return sides < 1   ? (PointXZ){along, -1}
           : sides < 2 ? (PointXZ){1, along}
           : sides < 3 ? (PointXZ){-along, 1}
                       : (PointXZ){-1, -along};
}
