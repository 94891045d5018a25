// How a mapped building stands on the terrain. Pure: any thread.
#pragma once

#include "building/footprint.h"
#include "map/map.h"

// In metres.
typedef struct FootprintSeat {
    double base, lowest_ground;
} FootprintSeat;

// The footprint is as it would be on level ground, with its lot's corner at `origin`. Its height
// then counts from the lowest ground, unless that would bury it, and its entrance meets the street.
// Fills `ground_heights`, two for each edge, as Footprint describes.
FootprintSeat seat_footprint(const Map *map, const MapBuilding *building, MapPoint origin,
                             const Style *style, Footprint *footprint, int32_t *ground_heights);
