// The stored buildings of a city, indexed by tile so that no question depends on the map's size.
#pragma once

#include "city/city.h"

typedef struct Stored {
    Entry entry;
    Building building; // its lot has no floors for a removal
    uint32_t serial;   // rises in the order of first storing
} Stored;

typedef ARRAY(Stored *) StoredList;

typedef struct Entries {
    StoredList all;
    // For each tile, in stored order, the entries that a lot with its corner there could overlap.
    StoredList *near; // NULL until the first is stored
    uint32_t changes;
    // How many entries have each height and each longer side, so that the greatest can fall again:
    // a picture must not depend on edits that were undone.
    uint32_t with_floors[MAX_FLOORS + 1], with_side[MAX_LOT_CELLS + 1];
    int max_floors, max_lot;
} Entries;

// Inclusive.
typedef struct TileRange {
    int x0, z0, x1, z1;
} TileRange;

// The tiles in which a lot that overlaps this one can have its corner.
TileRange tiles_near(Lot lot);

// Any thread.
const StoredList *entries_near(const City *city, int tile_x, int tile_z);

// Whether one of these entries overlaps or removes a generated lot. Any thread.
bool entries_displace(const StoredList *near, Lot lot);

void entries_free(City *city);
