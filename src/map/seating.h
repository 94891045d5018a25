// How a mapped building stands on the terrain. Pure: any thread.
#pragma once

#include "city/outlined.h"
#include "map/map.h"

// In metres.
typedef struct OutlineSeat {
    double base, lowest_ground;
} OutlineSeat;

// The outline is as it would be on level ground, with its lot's corner at `origin`. Its height then
// counts from the lowest ground, unless that would bury it, and its entrance meets the street.
// Fills `ground_heights`, two for each edge, as Outline describes.
OutlineSeat seat_outline(const Map *map, const MapBuilding *building, MapPoint origin,
                         const Style *style, Outline *outline, int32_t *ground_heights);
