// The switchback that building/stairs.h describes.
#include "building/stairs.h"
#include "mesh/parts.h"

#include <assert.h>

static_assert((int)STAIRS_STEPS == (int)FLIGHT_STEPS, "the template has a fixed number of steps");

enum {
    HALF_RISE_CM = CELL_CM / 2,
    HALF_LANDING_CM = STAIRS_LANDING_CM + STAIRS_RUN_CM, // where it starts
};

typedef struct Stairs {
    int x, z;
    Facing landing_side;
} Stairs;

static Facing side_of(const Stairs *stairs, Side side) {
    return SIDE_FACINGS[stairs->landing_side][side];
}

// Looks into the cell through one of its sides.
static PieceAxes side_frame(const Stairs *stairs, Side side) {
    Facing facing = side_of(stairs, side);
    int along = facing_along(facing) == ALONG_X ? stairs->x : stairs->z;
    int across = facing_along(facing) == ALONG_X ? stairs->z : stairs->x;
    return wall_frame((WallPlace){facing, across + faces_high_side(facing), {along, along + 1}});
}

// Climbs to the right from (u, v) to `top`, where it meets a slab.
static void add_flight(Builder *builder, PieceAxes frame, int u, int v, int top) {
    Stops shape = {.w = {STAIRS_MARGIN_CM, STAIRS_FLIGHT_WIDTH_CM}, .skins = {MATERIAL_STAIRS}};
    for (int i = 0; i <= STAIRS_STEPS; i++) {
        shape.u[i] = u + i * STAIRS_TREAD_CM;
        shape.v[i] = v + i * STAIRS_RISER_CM;
    }
    shape.v[STAIRS_STEPS + 1] = shape.v[STAIRS_STEPS] - SLAB_CM;
    shape.v[STAIRS_STEPS] = top;
    add_shape(builder, PIECE_FLIGHT, &frame, &shape);
}

// How far from one side of the cell the slab's own faces stop, less an overlap.
static int rim_start(const Builder *builder, const Level *level, const Stairs *stairs, Side side) {
    int x = stairs->x + facing_step_x(side_of(stairs, side));
    int z = stairs->z + facing_step_z(side_of(stairs, side));
    bool goes_on = storey_has_floor(level->above, x, z) || storey_has_floor(level->below, x, z);
    return SLAB_INSET_CM - (goes_on ? builder->seal : 0);
}

static void add_well(Builder *builder, const Level *level, const Stairs *stairs) {
    PieceAxes frame = side_frame(stairs, SIDE_FRONT);
    Stops shape = {
        .u = {[U_LEFT] = rim_start(builder, level, stairs, SIDE_LEFT),
              [U_RIGHT] = CELL_CM - rim_start(builder, level, stairs, SIDE_RIGHT),
              [U_JAMB_LEFT] = STAIRS_MARGIN_CM,
              [U_JAMB_RIGHT] = CELL_CM - STAIRS_MARGIN_CM},
        .v = {level->index * CELL_CM - SLAB_CM, level->index * CELL_CM},
        .w = {rim_start(builder, level, stairs, SIDE_FRONT),
              CELL_CM - rim_start(builder, level, stairs, SIDE_BACK), STAIRS_LANDING_CM,
              CELL_CM - STAIRS_MARGIN_CM},
        .skins = {MATERIAL_FLOOR, MATERIAL_CEILING, MATERIAL_PAINT},
    };
    add_shape(builder, PIECE_WELL, &frame, &shape);
}

static void add_switchback(Builder *builder, const Level *level, const Stairs *stairs) {
    int floor = (level->index - 1) * CELL_CM;
    int half = floor + HALF_RISE_CM;
    bool has_well = bit_at(well_row(level, stairs->z), stairs->x);
    builder->starts_wall = true;
    add_flight(builder, side_frame(stairs, SIDE_RIGHT), STAIRS_LANDING_CM, floor, half);
    // Under a roof, the last step stays inside the slab.
    add_flight(builder, side_frame(stairs, SIDE_LEFT), CELL_CM - HALF_LANDING_CM, half,
               floor + CELL_CM - !has_well);
    PieceAxes frame = side_frame(stairs, SIDE_FRONT);
    Stops landing = {.u = {STAIRS_MARGIN_CM, CELL_CM - STAIRS_MARGIN_CM},
                     .v = {half - SLAB_CM, half},
                     .w = {HALF_LANDING_CM, CELL_CM - STAIRS_MARGIN_CM},
                     .skins = {MATERIAL_STAIRS, MATERIAL_STAIRS}};
    builder->starts_wall = true;
    add_shape(builder, PIECE_LANDING, &frame, &landing);
    if (has_well) {
        builder->starts_wall = true;
        add_well(builder, level, stairs);
    }
}

void add_stairs(Builder *builder, const Level *level, const Plan *plan) {
    for (int z = 0; z < plan->depth; z++) {
        for (uint64_t cells = level->below->stairs[z]; cells;) {
            int x = take_bit(&cells);
            Stairs stairs = {x, z, stairs_landing_side(plan, level->index - 1, x, z)};
            add_switchback(builder, level, &stairs);
        }
    }
}
