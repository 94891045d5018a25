// A mapped building's walls, as they are drawn among its neighbours'.
#pragma once

#include "base/polygon.h"
#include "map/map.h"

typedef struct NearBuilding {
    MapBox box;
    uint32_t building;
    float bottom, top; // metres
} NearBuilding;

typedef struct FootprintWalls {
    ARRAY(PointCm) points; // these three as in Footprint
    ARRAY(uint32_t) ring_ends;
    ARRAY(int32_t) party_heights;
    bool any_party;
    const NearBuilding *host; // the highest larger part that some wall stands within, or NULL
    int under; // how many neighbours share its walls and the height of its roof, and come first

    ARRAY(NearBuilding) near; // for the caller to fill
    ARRAY(PointXZ) ring;
    ARRAY(double) insets;
} FootprintWalls;

// A neighbour this near to a wall stands against it.
enum { PARTY_GAP_MM = 350 };

// Walls are cut where a neighbour begins or ends, and stand back where another's lie in the same
// plane, so that the two do not flicker. Points count from `origin`. False when memory runs out.
bool walls_make(FootprintWalls *walls, const Map *map, const NearBuilding *self, MapPoint origin);
void walls_free(FootprintWalls *walls);
