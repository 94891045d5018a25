// The city's measures. Generation and meshes count in whole centimetres.
#pragma once

enum {
    CELL_METRES = 3, // a cell's side and a storey's height
    CELL_CM = 300,
    WALL_CM = 20,        // thickness
    GLASS_DEPTH_CM = 14, // glass and entrance leaves stand this far behind the outer face
    SLAB_CM = 20,        // between a ceiling and the floor above
    KERB_CM = 12,        // roads lie this far below pavements, which are at y = 0
    DOOR_WIDTH_CM = 110,
    DOOR_HEIGHT_CM = 220,

    MAX_LOT_CELLS = 64,
    MAX_FLOORS = 200,

    // Culling and far detail work on square tiles. A building belongs to the tile of its corner.
    TILE_CELLS = 128,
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
