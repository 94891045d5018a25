// Sets of a lot's cells as rows of bits, and the rectangles that cover them.
#pragma once

#include "building/plan.h"

typedef struct CellSet {
    int depth;
    uint64_t rows[MAX_LOT_CELLS]; // bit x of row z
} CellSet;

// The cells of one storey that have floor; none beyond the plan's storeys.
void cells_of_storey(CellSet *cells, const Plan *plan, int storey);

bool cells_hold(const CellSet *cells, Block block);
void cells_remove(CellSet *cells, Block block);

// Finds a rectangle that starts from the first of the `wanted` cells and cannot grow `within`,
// which holds them all, and removes it from the wanted. False when none is left.
bool cells_take_rectangle(CellSet *wanted, const CellSet *within, Block *block);
