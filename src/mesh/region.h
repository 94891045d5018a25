// Level areas of whole cells as a few rectangles, set in from their edges by SLAB_INSET_CM.
#pragma once

#include "mesh/builder.h"

// `cells` less `holes`, where both are set in from their own edges. So the region reaches a little
// way into each hole, and fits exactly round the region that has those holes as its cells.
typedef struct Region {
    // Row z is at index z + 1, between two empty rows. Holes lie within the cells.
    uint64_t cells[MAX_LOT_CELLS + 2], holes[MAX_LOT_CELLS + 2];
    bool holes_apart; // each cell is a hole of its own, as a stairwell is
    int depth;
    Facing facing;
    int y;
    Material material;
} Region;

void add_region(Builder *builder, const Region *region);
