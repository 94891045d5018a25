#include "building/stairs.h"

// A door is centred in its edge, so it reaches the landing only from the landing's own side. An
// open side is as good as a door, but of two equal sides the one with the doors wins.
static int way_out_score(const Plan *plan, int storey, int x, int z, Facing side) {
    Edge edge = *plan_side(plan, storey, x, z, side);
    Cell beyond = plan_cell(plan, storey, x + facing_step_x(side), z + facing_step_z(side));
    if ((edge != EDGE_NONE && edge != EDGE_DOOR) || (beyond == CELL_OUTSIDE && storey > 0)) {
        return 0;
    }
    return 2 * MAX_FLOORS + (edge == EDGE_DOOR);
}

Facing stairs_landing_side(const Plan *plan, int storey, int x, int z) {
    int bottom = storey, top = storey;
    while (plan_cell(plan, bottom - 1, x, z) == CELL_STAIRS) {
        bottom--;
    }
    while (top + 1 < plan->floors && plan_cell(plan, top, x, z) == CELL_STAIRS) {
        top++;
    }
    Facing best = FACING_POS_X;
    int best_score = 0;
    for (Facing side = FACING_POS_X; side <= FACING_NEG_Z; side++) {
        int score = 0;
        for (int level = bottom; level <= top; level++) {
            score += way_out_score(plan, level, x, z, side);
        }
        if (score > best_score) {
            best = side;
            best_score = score;
        }
    }
    return best;
}

FloorStairs plan_stairs(const Plan *plan, int storey, int x, int z) {
    bool up = plan_cell(plan, storey, x, z) == CELL_STAIRS;
    Facing side = stairs_landing_side(plan, storey - !up, x, z);
    PointXZ in = {-facing_step_x(side), -facing_step_z(side)}, across = {-in.z, in.x};
    return (FloorStairs){
        .corner = {(x + (1 - in.x - across.x) / 2) * CELL_METRES,
                   (z + (1 - in.z - across.z) / 2) * CELL_METRES},
        .in = in,
        .across = across,
        .length = CELL_METRES,
        .width = CELL_METRES,
        .landing = STAIRS_LANDING_CM / 100.0,
        .run = STAIRS_RUN_CM / 100.0,
        .rise = CELL_METRES,
        .margin = STAIRS_MARGIN_CM / 100.0,
        .steps = STAIRS_STEPS,
        .up = up,
        .down = plan_cell(plan, storey - 1, x, z) == CELL_STAIRS,
    };
}
