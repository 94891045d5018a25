// The lots of a map's drawn buildings. A city names a building by its lot's corner, so parts that
// would share one are given corners a little further out.
#pragma once

#include "layout/source.h"
#include "map/map.h"

typedef struct MapLot {
    int32_t x, z;           // cells
    uint32_t building : 31; // in the map
    bool leads : 1;         // the one piece of its footprint that is counted, and has the entrance
} MapLot;

// Sorted by the tiles of their corners.
typedef struct MapLots {
    MapLot *items;
    uint32_t *starts; // for each tile, and one more
    uint32_t count;
} MapLots;

// Of the buildings whose footprints have their centres within `window`. False when memory runs out.
bool map_lots_make(MapLots *lots, const Map *map, MapBox window);
void map_lots_free(MapLots *lots);

Lot lot_of(const Map *map, MapLot lot, double height);

// The one with this corner, or NULL.
const MapLot *map_lot_at(const MapLots *lots, const Map *map, int x, int z);
