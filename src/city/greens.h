// Parks and plazas: the ground of a district that is neither a lot nor the road around one.
#pragma once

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
