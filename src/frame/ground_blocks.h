// A real map's ground is far heavier than a grid's, so each tile's is drawn in blocks that can be
// culled. They are the parts of its mesh, row by row, and a last part holds the wide triangles.
#pragma once

#include "frame/mesh_data.h"

enum {
    BLOCKS_ACROSS = 6,
    GROUND_BLOCKS = BLOCKS_ACROSS * BLOCKS_ACROSS,
    GROUND_BLOCK_CM = TILE_CELLS * CELL_CM / BLOCKS_ACROSS,
    BLOCK_FRINGE_CM = 1000, // a block's triangles reach no further beyond it
};

// Sorts a ground mesh's triangles into those parts. False when memory runs out.
bool sort_ground_blocks(MeshData *data);
