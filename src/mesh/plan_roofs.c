// The pitched roofs of a plan, over the rectangles that building/roof.h gives.
#include "mesh/parts.h"
#include "mesh/roof.h"

static bool any_floor(const Plan *plan, int storey, int x0, int z0, int x1, int z1) {
    for (int z = z0; z < z1; z++) {
        for (int x = x0; x < x1; x++) {
            if (plan_cell(plan, storey, x, z) != CELL_OUTSIDE) {
                return true;
            }
        }
    }
    return false;
}

// A wall with no opening on any storey may be a party wall, and the storey above is in the way.
static bool has_eaves(const Plan *plan, Block block, Facing side) {
    int dx = facing_step_x(side), dz = facing_step_z(side);
    int x0 = dx > 0 ? block.x1 - 1 : block.x0, x1 = dx < 0 ? block.x0 + 1 : block.x1;
    int z0 = dz > 0 ? block.z1 - 1 : block.z0, z1 = dz < 0 ? block.z0 + 1 : block.z1;
    if (any_floor(plan, block.floors, x0 + (dx ? dx : -1), z0 + (dz ? dz : -1), x1 + (dx ? dx : 1),
                  z1 + (dz ? dz : 1))) {
        return false;
    }
    bool on_boundary = dx ? block.x0 + (dx > 0) * (block.x1 - block.x0) == (dx > 0) * plan->width
                          : block.z0 + (dz > 0) * (block.z1 - block.z0) == (dz > 0) * plan->depth;
    bool open = !on_boundary;
    for (int storey = 0; storey < block.floors && !open; storey++) {
        for (int z = z0; z < z1; z++) {
            for (int x = x0; x < x1; x++) {
                open |= *plan_side(plan, storey, x, z, side) != EDGE_PLAIN;
            }
        }
    }
    return open;
}

void add_plan_roofs(Builder *builder, const Look *look, const Plan *plan, int limit, bool eaves) {
    BlockList blocks = {0};
    builder->out_of_memory |= !plan_roofs(plan, &blocks);
    Covering covering = roof_covering(look);
    Roof roof =
        roof_start(builder, builder->style->wall, covering.material, COLOURS[covering.colour].rgb);
    roof.knee = ROOF_KNEE_CM;
    for (size_t i = 0; i < blocks.count && blocks.items[i].floors < limit; i++) {
        Block block = blocks.items[i];
        RectangleRoof rectangle = {
            .plan = {block.x0 * CELL_CM, block.x1 * CELL_CM, block.z0 * CELL_CM,
                     block.z1 * CELL_CM},
            .shape = look->roof_shape,
            .pitch = roof_pitch(block, look),
        };
        if (any_floor(plan, block.floors + 1, block.x0, block.z0, block.x1, block.z1)) {
            rectangle.pitch.rise_cm =
                min_int(rectangle.pitch.rise_cm, CELL_CM - SLAB_CM - ROOF_KNEE_CM);
        }
        for (Facing side = 0; eaves && side < FACING_UP; side++) {
            rectangle.eaves |= (unsigned)has_eaves(plan, block, side) << side;
        }
        roof.base = block.floors * CELL_CM;
        roof.apron = block.floors > 1 ? builder->seal : 0; // the ground storey has its own material
        builder->starts_wall = true;
        add_rectangle_roof(builder, &roof, &rectangle);
    }
    array_free(&blocks);
}
