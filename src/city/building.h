// A building as the city knows it: a lot, a look and a massing. Its plan is made on demand.
#pragma once

#include "kit/style.h"
#include "kit/units.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Lot {
    int32_t x, z; // the corner cell, which names the building
    uint8_t width, depth, floors;
} Lot;

// Cells x0 <= x < x1 and z0 <= z < z1, counted from the lot's corner, from the ground up.
typedef struct Block {
    uint8_t x0, z0, x1, z1, floors;
} Block;

// A plant room on the highest roof over its cells, set in from their edges. None if x0 == x1.
typedef struct RoofStructure {
    uint8_t x0, z0, x1, z1;
} RoofStructure;

enum {
    MAX_BLOCKS = 3,
    ROOF_STRUCTURE_CM = 240,      // its height above the roof
    ROOF_STRUCTURE_INSET_CM = 40, // from its cells' edges
};

// All that a plan does not say about how a building looks.
typedef struct Look {
    uint8_t style, colour; // indices into STYLES and COLOURS
    RoofStructure roof;
} Look;

// The building is the union of the blocks, which may overlap. Together they touch all four sides
// of the lot, and the tallest has the lot's floors.
typedef struct Massing {
    Block blocks[MAX_BLOCKS];
    uint8_t block_count;
    // On every storey, an external segment of a wall along x (or z) is a window where bit
    // (c % 8) is set, c being its cell's x (or z) on the map. Only the entrance overrides this.
    uint8_t windows_x, windows_z;
    // The one entrance is in this ground-floor cell, on a side that lies on the lot's boundary.
    uint8_t entrance_x, entrance_z, entrance_facing;
} Massing;

typedef struct Plan Plan;

typedef struct Building {
    Lot lot;
    Look look;
    Massing massing; // meaningless where `edited` is set
    // Placement order in its district: the lot's number, scaled down to fit when there are more
    // than 256 lots.
    uint8_t order;
    // 0 for a generated building. Otherwise it differs after every change, so it can key a cache.
    uint32_t revision;
    const Plan *edited; // the city's own copy; NULL where the massing tells the truth
} Building;

// No part of a building with this many floors is higher.
static inline int building_top_cm(int floors) {
    return floors * CELL_CM + ROOF_STRUCTURE_CM;
}
