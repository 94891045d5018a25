#include "building/cells.h"

#include <assert.h>

void cells_of_storey(CellSet *cells, const Plan *plan, int storey) {
    cells->depth = plan->depth;
    for (int z = 0; z < plan->depth; z++) {
        cells->rows[z] = 0;
        for (int x = 0; x < plan->width; x++) {
            cells->rows[z] |= (uint64_t)(plan_cell(plan, storey, x, z) != CELL_OUTSIDE) << x;
        }
    }
}

static uint64_t run_mask(int x0, int x1) {
    assert(0 <= x0 && x0 < x1 && x1 <= 64);
    return UINT64_MAX >> (64 - (x1 - x0)) << x0;
}

static bool holds(const CellSet *cells, int x0, int z0, int x1, int z1) {
    if (x0 < 0 || z0 < 0 || x1 > MAX_LOT_CELLS || z1 > cells->depth) {
        return false;
    }
    uint64_t missing = 0;
    for (int z = z0; z < z1; z++) {
        missing |= run_mask(x0, x1) & ~cells->rows[z];
    }
    return missing == 0;
}

bool cells_hold(const CellSet *cells, Block block) {
    return holds(cells, block.x0, block.z0, block.x1, block.z1);
}

void cells_remove(CellSet *cells, Block block) {
    for (int z = block.z0; z < block.z1; z++) {
        cells->rows[z] &= ~run_mask(block.x0, block.x1);
    }
}

static Block grown_along_x(const CellSet *within, Block block) {
    while (holds(within, block.x1, block.z0, block.x1 + 1, block.z1)) {
        block.x1++;
    }
    while (holds(within, block.x0 - 1, block.z0, block.x0, block.z1)) {
        block.x0--;
    }
    return block;
}

static Block grown_along_z(const CellSet *within, Block block) {
    while (holds(within, block.x0, block.z1, block.x1, block.z1 + 1)) {
        block.z1++;
    }
    while (holds(within, block.x0, block.z0 - 1, block.x1, block.z0)) {
        block.z0--;
    }
    return block;
}

static int count_in(const CellSet *cells, Block block) {
    int count = 0;
    for (int z = block.z0; z < block.z1; z++) {
        count += __builtin_popcountll(cells->rows[z] & run_mask(block.x0, block.x1));
    }
    return count;
}

bool cells_take_rectangle(CellSet *wanted, const CellSet *within, Block *block) {
    int z = 0;
    while (z < wanted->depth && wanted->rows[z] == 0) {
        z++;
    }
    if (z == wanted->depth) {
        return false;
    }
    int x = __builtin_ctzll(wanted->rows[z]);
    Block seed = {(uint8_t)x, (uint8_t)z, (uint8_t)(x + 1), (uint8_t)(z + 1), 0};
    Block wide = grown_along_z(within, grown_along_x(within, seed));
    Block deep = grown_along_x(within, grown_along_z(within, seed));
    *block = count_in(wanted, deep) > count_in(wanted, wide) ? deep : wide;
    cells_remove(wanted, *block);
    return true;
}
