// A tile's mapped buildings in the form that the city draws.
#pragma once

#include "city/outlined.h"
#include "map/lots.h"
#include "map/seating.h"

typedef struct MadeOutline {
    Outline outline;
    Proxy proxy;
    Look look;
    OutlineSeat seat;
} MadeOutline;

// One for each lot, in a single block from malloc that holds all they point to. NULL when memory
// runs out.
MadeOutline *outlines_make(const Map *map, const MapLot *lots, size_t count, uint32_t seed);

// The same in every run on one map.
BuildingId map_building_id(MapLot lot);
