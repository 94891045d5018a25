// What lies between a building's ground floor and sloping ground: blank walls, and doorsteps.
#include "building/cells.h"
#include "building/footprint.h"
#include "building/proxy.h"
#include "building/seat.h"
#include "mesh/parts.h"

#define FOUNDATION_MATERIAL MATERIAL_CONCRETE

static void add_ring(Builder *builder, const Polygon *polygon, Placement below, int depth) {
    PieceAxes axes = wall_frame((WallPlace){.facing = FACING_POS_Z});
    for (uint32_t edge = 0; edge < polygon_point_count(polygon); edge++) {
        PointCm from = polygon->points[edge], to = polygon->points[polygon_next(polygon, edge)];
        WallLine line = {{below.x + from.x, below.z + from.z}, {below.x + to.x, below.z + to.z}};
        int length = min_int((int)hypot(to.x - from.x, to.z - from.z), MAX_LOT_CELLS * CELL_CM);
        if (length > 0) {
            builder_place(builder, placement_of_wall(below, line, length, CELL_CM));
            add_quad(builder, PIECE_PLINTH, &axes, (Rect){0, length, 0, depth}, 0,
                     FOUNDATION_MATERIAL);
        }
    }
}

static void add_under_block(Builder *builder, Block block, int depth) {
    for (Facing facing = 0; facing < FACING_UP; facing++) {
        bool along_x = facing_along(facing) == ALONG_X, high = faces_high_side(facing);
        WallPlace place = {facing,
                           along_x ? (high ? block.z1 : block.z0) : (high ? block.x1 : block.x0),
                           along_x ? (Span){block.x0, block.x1} : (Span){block.z0, block.z1}};
        PieceAxes axes = wall_frame(place);
        add_quad(builder, PIECE_PLINTH, &axes, (Rect){0, place_length_cm(place), 0, depth}, 0,
                 FOUNDATION_MATERIAL);
    }
}

static void add_doorsteps(Builder *builder, const Doorsteps *flight, int depth) {
    enum { RISE_CM = 19, MOST_STEPS = 40, HALF = DOORSTEPS_WIDTH_CM / 2 };
    int steps = min_int(depth / RISE_CM, MOST_STEPS);
    int x = (int)lround(flight->threshold.x * 100), z = (int)lround(flight->threshold.z * 100);
    int dx = facing_step_x(flight->facing), dz = facing_step_z(flight->facing);
    Placement below = builder_placement(builder), own = below;
    // A placement's coordinates start only a little before its origin.
    int margin = (int)(flight->length * 100) + 1;
    Vec3 origin = placement_point(&below, (Vec3){-margin, 0, -margin});
    own.x = (int32_t)lround(origin.x);
    own.z = (int32_t)lround(origin.z);
    builder_place(builder, own);
    for (int i = 0; i < steps; i++) {
        int from = margin * i / steps, to = margin * (i + 1) / steps;
        LocalPoint low = {margin + x + min_int(dx * from, dx * to) - HALF * abs(dz), 0,
                          margin + z + min_int(dz * from, dz * to) - HALF * abs(dx)};
        LocalPoint high = {margin + x + max_int(dx * from, dx * to) + HALF * abs(dz),
                           depth - depth * i / steps,
                           margin + z + max_int(dz * from, dz * to) + HALF * abs(dx)};
        add_block(builder, low, high, false, FOUNDATION_MATERIAL);
    }
    builder_place(builder, below);
}

void add_foundation(Builder *builder, const Building *building, Placement origin, bool steps) {
    int depth = (int)building->foundation_dm * 10;
    placement_raise(&origin, -depth);
    memcpy(origin.tint, COLOURS[COLOUR_SILVER].rgb, sizeof origin.tint);
    builder->starts_wall = true;
    if (building->footprint) {
        if (building->footprint->underside == 0 && !building->footprint->canopy) {
            add_ring(builder, &building->footprint->polygon, origin, depth);
        }
        return;
    }
    builder_place(builder, origin);
    if (building->edited) {
        CellSet cells;
        cells_of_storey(&cells, building->edited, 0);
        for (Block block; cells_take_rectangle(&cells, &cells, &block);) {
            add_under_block(builder, block, depth);
        }
    }
    for (int i = 0; !building->edited && i < building->massing.block_count; i++) {
        add_under_block(builder, building->massing.blocks[i], depth);
    }
    Doorsteps flights[MOST_DOORSTEPS];
    for (int i = steps ? building_doorsteps(building, flights) : 0; i-- > 0;) {
        add_doorsteps(builder, &flights[i], depth);
    }
}
