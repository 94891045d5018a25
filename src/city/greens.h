// Parks and plazas: the ground of a district that is neither a lot nor a road. Roads run round
// every lot and round the district's edge.
#pragma once

#include "base/hash.h"
#include "city/city.h"

// Cells x0 <= x < x1 and z0 <= z < z1, counted from the tile's corner.
typedef struct Green {
    uint8_t x0, z0, x1, z1;
    bool paved; // a plaza rather than a park
} Green;

typedef ARRAY(Green) GreenList;

// Appends disjoint rectangles within one tile. False when memory runs out. Any thread.
bool tile_greens(City *city, int tile_x, int tile_z, GreenList *greens);

// Street lamps stand on both edges of every avenue, in the middle of every LAMP_SPACING-th cell
// along it (cells 0, LAMP_SPACING, ... of each district). The shaders light the ground to match.
enum { LAMP_SPACING = 8 };

// No tree or lamp is taller than this, or reaches further over an avenue.
enum { MAX_TREE_CM = 1300, MAX_OVERHANG_CM = 220 };

// Of a tile and its eight neighbours, those whose lots may come within `margin` cells of it.
typedef struct TilesAround {
    const Tile *tiles[9];
    int count;
} TilesAround;

// False when memory runs out. Any thread.
bool tiles_around(City *city, int tile_x, int tile_z, int margin, TilesAround *around);

// Random bits for what lies or grows on a cell of the map.
static inline uint64_t cell_random(uint32_t seed, int x, int z) {
    return mix((uint64_t)seed << 32 | (uint32_t)x, (uint64_t)z);
}
