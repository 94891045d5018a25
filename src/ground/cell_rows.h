// Sets of a tile's cells, as a row of bits for each z.
#pragma once

#include "ground/ground.h"

typedef struct CellRow {
    uint64_t low, high;
} CellRow;

_Static_assert(TILE_CELLS == 128, "a CellRow holds one row of a tile");

static inline uint64_t bits_below(int count) {
    return count <= 0 ? 0 : count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

// The bits x0 <= x < x1, which may reach beyond the tile.
static inline CellRow row_span(int x0, int x1) {
    return (CellRow){bits_below(x1) & ~bits_below(x0), bits_below(x1 - 64) & ~bits_below(x0 - 64)};
}

static inline CellRow row_with(CellRow row, CellRow added) {
    return (CellRow){row.low | added.low, row.high | added.high};
}

static inline CellRow row_without(CellRow row, CellRow taken) {
    return (CellRow){row.low & ~taken.low, row.high & ~taken.high};
}

// TILE_CELLS if there is none.
static inline int first_bit(CellRow row) {
    return row.low ? __builtin_ctzll(row.low) : row.high ? 64 + __builtin_ctzll(row.high) : 128;
}

// Takes the first run of a row that has one, and as many rows below as hold all of it.
static inline CoverRect take_rectangle(CellRow rows[TILE_CELLS], int z0) {
    int x0 = first_bit(rows[z0]);
    int x1 = first_bit(row_without(row_span(x0, TILE_CELLS), rows[z0]));
    CellRow run = row_span(x0, x1);
    int z1 = z0;
    for (; z1 < TILE_CELLS && first_bit(row_without(run, rows[z1])) == TILE_CELLS; z1++) {
        rows[z1] = row_without(rows[z1], run);
    }
    return (CoverRect){.x0 = (uint8_t)x0, .z0 = (uint8_t)z0, .x1 = (uint8_t)x1, .z1 = (uint8_t)z1};
}
