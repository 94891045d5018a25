// The city's measures. Generation and meshes count in whole centimetres.
#pragma once

#include "kit/measures.h"

enum {
    CELL_METRES = CELL_CM / 100,
    WALL_CM = 20, // thickness
    SLAB_CM = 20, // between a ceiling and the floor above
    MAX_LOT_CELLS = 64,
    MAX_FLOORS = 200,
};

enum { DEFAULT_FOV = 60 }; // vertical, in degrees

// The tiles along a side of this many cells.
static inline int tiles_across(int cells) {
    return (cells + TILE_CELLS - 1) / TILE_CELLS;
}

typedef enum Facing {
    FACING_POS_X,
    FACING_NEG_X,
    FACING_POS_Z,
    FACING_NEG_Z,
    FACING_UP,
    FACING_DOWN,
    FACING_COUNT
} Facing;
