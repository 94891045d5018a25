// A patch is the lots of all the districts that start in one tile. It is the unit of layout for
// the tile cache, whether that tile starts thousands of districts or one that covers the map.
#pragma once

#include "city/placement.h"
#include "city/source.h"

typedef struct Patch Patch;

typedef struct PatchRequest {
    CitySource *source;
    DistrictPlacer place;
    int tile_x, tile_z;
} PatchRequest;

// Lays the patch out on first use. NULL when memory runs out or, unless it may `wait`, when
// another thread is laying it out. Any thread.
const Patch *patch_get(PatchRequest request, bool wait);

typedef struct LotSpan {
    const PlacedLot *begin, *end;
} LotSpan;

// The lots of one of the patch's districts whose corners lie in a tile that the district reaches,
// in placement order.
LotSpan patch_lots(const Patch *patch, int i, int j, int tile_x, int tile_z);
