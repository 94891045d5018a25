// The switchback that fills a stairs cell, as the mesher builds it and the walker climbs it.
//
// Seen from above, with "in" running from the landing side to the far side, and "across" from the
// left of someone who stands on the landing and faces the flights:
//
//     in = 300  +---------------------+
//               |    half landing     |   1.5 m up
//          208  +----------+----------+
//               | second v | first ^  |
//          100  +----------+----------+
//               |       landing       |   at floor level, on this storey and the next
//            0  +---------------------+
//          across = 0     150        300
//
// The floor of the storey above keeps only its landing strip.
#pragma once

#include "building/floor.h"
#include "building/plan.h"

enum {
    STAIRS_LANDING_CM = 100,
    STAIRS_STEPS = 6, // in each flight
    STAIRS_TREAD_CM = 18,
    STAIRS_RISER_CM = CELL_CM / 2 / STAIRS_STEPS,
    STAIRS_RUN_CM = STAIRS_STEPS * STAIRS_TREAD_CM,
    STAIRS_FLIGHT_WIDTH_CM = CELL_CM / 2,
    STAIRS_MARGIN_CM = WALL_CM + 1, // from the cell's edges, clear of any wall
};

// Whether stairs start in this cell or arrive in it from below.
static inline bool in_stairwell(const Plan *plan, int storey, int x, int z) {
    return plan_cell(plan, storey, x, z) == CELL_STAIRS ||
           plan_cell(plan, storey - 1, x, z) == CELL_STAIRS;
}

// The side of the cell that the landing lies along: the one by which most storeys of the shaft can
// be left. It is the same on every storey of an unbroken shaft, the one it ends in too.
Facing stairs_landing_side(const Plan *plan, int storey, int x, int z);

// Those of a cell that is in a stairwell.
FloorStairs plan_stairs(const Plan *plan, int storey, int x, int z);
