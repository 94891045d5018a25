// The switchback that building/stairs.h describes.
#include "building/stairs.h"
#include "mesh/parts.h"

#include <assert.h>

static_assert((int)STAIRS_STEPS == (int)FLIGHT_STEPS, "the template has a fixed number of steps");

enum {
    MARGIN_CM = WALL_CM + 1, // from the cell's edges, clear of any wall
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
    Stops shape = {.w = {MARGIN_CM, STAIRS_FLIGHT_WIDTH_CM}, .skins = {MATERIAL_STAIRS}};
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
              [U_JAMB_LEFT] = MARGIN_CM,
              [U_JAMB_RIGHT] = CELL_CM - MARGIN_CM},
        .v = {level->index * CELL_CM - SLAB_CM, level->index * CELL_CM},
        .w = {rim_start(builder, level, stairs, SIDE_FRONT),
              CELL_CM - rim_start(builder, level, stairs, SIDE_BACK), STAIRS_LANDING_CM,
              CELL_CM - MARGIN_CM},
        .skins = {MATERIAL_FLOOR, MATERIAL_CEILING, MATERIAL_PAINT},
    };
    add_shape(builder, PIECE_WELL, &frame, &shape);
}

// From a place as stairs.h draws it, and a height.
static LocalPoint stairs_corner(const Stairs *stairs, int in, int across, int y) {
    Vec3 offset =
        vec3_add(vec3_scale(FACING_NORMALS[side_of(stairs, SIDE_BACK)], in - CELL_CM / 2.0),
                 vec3_scale(FACING_NORMALS[side_of(stairs, SIDE_RIGHT)], across - CELL_CM / 2.0));
    return (LocalPoint){stairs->x * CELL_CM + CELL_CM / 2 + (int)offset.x, y,
                        stairs->z * CELL_CM + CELL_CM / 2 + (int)offset.z};
}

// A handrail on posts, between two points of the walking surface.
static void add_railing(Builder *builder, LocalPoint from, LocalPoint to) {
    enum { HEIGHT = 92, HALF = 2, SPACING = 36 };
    int dx = (to.x > from.x) - (to.x < from.x), dz = (to.z > from.z) - (to.z < from.z);
    const LocalPoint section[] = {{dz * HALF, HEIGHT - 5, -dx * HALF},
                                  {dz * HALF, HEIGHT, -dx * HALF},
                                  {-dz * HALF, HEIGHT, dx * HALF},
                                  {-dz * HALF, HEIGHT - 5, dx * HALF}};
    for (int i = 0; i < 4; i++) {
        LocalPoint a = section[i], b = section[(i + 1) % 4];
        const LocalPoint side[] = {{from.x + a.x, from.y + a.y, from.z + a.z},
                                   {from.x + b.x, from.y + b.y, from.z + b.z},
                                   {to.x + b.x, to.y + b.y, to.z + b.z},
                                   {to.x + a.x, to.y + a.y, to.z + a.z}};
        add_polygon(builder, side, 4, MATERIAL_FLOOR);
    }
    int gaps = (abs(to.x - from.x) + abs(to.z - from.z)) / SPACING;
    for (int i = 0; i <= gaps; i++) {
        LocalPoint foot = {from.x + (to.x - from.x) * i / gaps, from.y + (to.y - from.y) * i / gaps,
                           from.z + (to.z - from.z) * i / gaps};
        int half = i == 0 || i == gaps ? HALF + 1 : 1;
        add_block(builder, (LocalPoint){foot.x - half, foot.y - SLAB_CM + 2, foot.z - half},
                  (LocalPoint){foot.x + half, foot.y + HEIGHT + (half > 1 ? 6 : -2), foot.z + half},
                  false, MATERIAL_STAIRS);
    }
}

static bool is_walled(const Storey *storey, const Stairs *stairs, Side side) {
    Facing facing = side_of(stairs, side);
    bool along_x = facing_along(facing) == ALONG_X;
    const Line *line = &storey->lines[facing_along(facing)]
                                     [(along_x ? stairs->z : stairs->x) + faces_high_side(facing)];
    return bit_at(line->walls, along_x ? stairs->x : stairs->z);
}

// Between the flights, along their open sides, and round the well where the stairs end.
static void add_railings(Builder *builder, const Level *level, const Stairs *stairs,
                         bool has_well) {
    enum {
        NEAR_END = STAIRS_LANDING_CM,
        FAR_END = CELL_CM - MARGIN_CM - 4,
        LEFT = MARGIN_CM + 4,
        RIGHT = CELL_CM - LEFT,
        GAP = 5
    };
    int floor = (level->index - 1) * CELL_CM, half = floor + HALF_RISE_CM, top = floor + CELL_CM;
    builder->starts_wall = true;
    for (Side side = SIDE_RIGHT; side <= (has_well ? SIDE_LEFT : SIDE_RIGHT); side++) {
        int outer = side == SIDE_RIGHT ? RIGHT : LEFT,
            inner = CELL_CM / 2 + (side == SIDE_RIGHT ? GAP : -GAP);
        int near_y = side == SIDE_RIGHT ? floor + SLAB_CM : top;
        add_railing(builder, stairs_corner(stairs, NEAR_END, inner, near_y),
                    stairs_corner(stairs, HALF_LANDING_CM, inner, half));
        if (!is_walled(level->below, stairs, side)) {
            add_railing(builder, stairs_corner(stairs, NEAR_END, outer, near_y),
                        stairs_corner(stairs, HALF_LANDING_CM, outer, half));
            add_railing(builder, stairs_corner(stairs, HALF_LANDING_CM, outer, half),
                        stairs_corner(stairs, FAR_END, outer, half));
        }
        if (has_well && !is_walled(level->above, stairs, side)) {
            int edge = side == SIDE_RIGHT ? CELL_CM - SLAB_INSET_CM - 2 : SLAB_INSET_CM + 2;
            add_railing(builder, stairs_corner(stairs, NEAR_END, edge, top),
                        stairs_corner(stairs, CELL_CM - MARGIN_CM + 4, edge, top));
        }
    }
    if (!is_walled(level->below, stairs, SIDE_BACK)) {
        add_railing(builder, stairs_corner(stairs, FAR_END, LEFT, half),
                    stairs_corner(stairs, FAR_END, RIGHT, half));
    }
    if (has_well && !is_walled(level->above, stairs, SIDE_BACK)) {
        add_railing(builder, stairs_corner(stairs, FAR_END + 8, LEFT - 8, top),
                    stairs_corner(stairs, FAR_END + 8, RIGHT + 8, top));
    }
    if (has_well && !bit_at(level->above->stairs[stairs->z], stairs->x)) {
        add_railing(builder, stairs_corner(stairs, NEAR_END - GAP, CELL_CM / 2, top),
                    stairs_corner(stairs, NEAR_END - GAP, RIGHT, top));
    }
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
    Stops landing = {.u = {MARGIN_CM, CELL_CM - MARGIN_CM},
                     .v = {half - SLAB_CM, half},
                     .w = {HALF_LANDING_CM, CELL_CM - MARGIN_CM},
                     .skins = {MATERIAL_STAIRS, MATERIAL_STAIRS}};
    builder->starts_wall = true;
    add_shape(builder, PIECE_LANDING, &frame, &landing);
    if (has_well) {
        builder->starts_wall = true;
        add_well(builder, level, stairs);
    }
    if (builder->trim) {
        add_railings(builder, level, stairs, has_well);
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
