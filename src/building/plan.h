// Storeys as grids of edges and cells. Rooms, external walls and reachability derive from them.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "building/building.h"

typedef enum Cell { CELL_OUTSIDE, CELL_FLOOR, CELL_STAIRS } Cell;
typedef enum Edge { EDGE_NONE, EDGE_PLAIN, EDGE_WINDOW, EDGE_DOOR } Edge;

// Each storey is laid out like its text: 2 * depth + 1 rows of 2 * width + 1 bytes, with a Cell
// at each odd row and odd column, an Edge between cells, and 0 at the posts.
// Zero is a valid empty plan, and a plan that is filled again reuses its memory.
struct Plan {
    int width, depth, floors;
    ARRAY(uint8_t) grid;
};

static inline size_t plan_row_size(const Plan *plan) {
    return 2 * (size_t)plan->width + 1;
}

static inline size_t plan_storey_size(const Plan *plan) {
    return plan_row_size(plan) * (2 * (size_t)plan->depth + 1);
}

static inline uint8_t *plan_at(const Plan *plan, int storey, int column, int row) {
    return plan->grid.items + (size_t)storey * plan_storey_size(plan) +
           (size_t)row * plan_row_size(plan) + (size_t)column;
}

// Anything beyond the grid is outside.
static inline Cell plan_cell(const Plan *plan, int storey, int x, int z) {
    bool inside = storey >= 0 && storey < plan->floors && x >= 0 && x < plan->width && z >= 0 &&
                  z < plan->depth;
    return inside ? (Cell)*plan_at(plan, storey, 2 * x + 1, 2 * z + 1) : CELL_OUTSIDE;
}

// The edge that runs along x on the low-z side of cell (x, z); z may equal the depth.
static inline uint8_t *plan_edge_along_x(const Plan *plan, int storey, int x, int z) {
    return plan_at(plan, storey, 2 * x + 1, 2 * z);
}

// The edge that runs along z on the low-x side of cell (x, z); x may equal the width.
static inline uint8_t *plan_edge_along_z(const Plan *plan, int storey, int x, int z) {
    return plan_at(plan, storey, 2 * x, 2 * z + 1);
}

// The step to the next cell through one of a cell's four sides.
static inline int facing_step_x(Facing side) {
    return (side == FACING_POS_X) - (side == FACING_NEG_X);
}

static inline int facing_step_z(Facing side) {
    return (side == FACING_POS_Z) - (side == FACING_NEG_Z);
}

// The edge on one side of cell (x, z).
static inline uint8_t *plan_side(const Plan *plan, int storey, int x, int z, Facing side) {
    return plan_at(plan, storey, 2 * x + 1 + facing_step_x(side), 2 * z + 1 + facing_step_z(side));
}

// Makes the plan this size and all outside. These two are false when memory runs out.
bool plan_reset(Plan *plan, int width, int depth, int floors);
bool plan_copy(Plan *to, const Plan *from);

uint64_t plan_digest(uint64_t digest, const Plan *plan);
bool plan_equal(const Plan *a, const Plan *b);
void plan_free(Plan *plan);
