#include "building/stairs.h"

#include "base/numbers.h"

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

StairsPoint stairs_point(Facing landing_side, double x_cm, double z_cm) {
    switch (landing_side) {
    case FACING_POS_X:
        return (StairsPoint){CELL_CM - x_cm, CELL_CM - z_cm};
    case FACING_NEG_X:
        return (StairsPoint){x_cm, z_cm};
    case FACING_POS_Z:
        return (StairsPoint){CELL_CM - z_cm, x_cm};
    default:
        return (StairsPoint){z_cm, CELL_CM - x_cm};
    }
}

double stairs_height_cm(StairsPoint point) {
    if (point.in <= STAIRS_LANDING_CM) {
        return 0;
    }
    double climbed = min_real((point.in - STAIRS_LANDING_CM) / STAIRS_RUN_CM, 1) * CELL_CM / 2;
    return point.across >= STAIRS_FLIGHT_WIDTH_CM ? climbed : CELL_CM - climbed;
}
