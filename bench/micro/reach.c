#include "reach.h"

#include "furniture/furnishing.h"
#include "mesh/bake.h"
#include "mesh/pieces.h"

#include <stdio.h>

static const double PIXEL = 0.1, RADIUS = 0.25;
enum { UNSEEN, BLOCKED, FLOODED };

typedef struct FloorRaster {
    PointXZ low;
    int width, depth;
    uint8_t *pixels;
    ARRAY(int) queue;
} FloorRaster;

static void need(bool memory) {
    if (!memory) {
        fputs("out of memory\n", stderr);
        abort();
    }
}

static int pixel_at(const FloorRaster *raster, PointXZ point) {
    return clamp_int((int)((point.z - raster->low.z) / PIXEL), 1, raster->depth - 2) *
               raster->width +
           clamp_int((int)((point.x - raster->low.x) / PIXEL), 1, raster->width - 2);
}

static PointXZ pixel_middle(const FloorRaster *raster, int pixel) {
    int row = pixel / raster->width;
    return xz_step(raster->low, (PointXZ){pixel % raster->width + 0.5, row + 0.5}, PIXEL);
}

// All within the radius of a rectangle that reaches `width` to the left of a line.
static void block(FloorRaster *raster, PointXZ from, PointXZ to, double width) {
    PointXZ along = xz_unit(xz_sub(to, from));
    double length = xz_length(xz_sub(to, from)), reach = width + RADIUS + 0.6;
    for (int metre = 0; metre < length; metre++) {
        PointXZ centre = xz_step(from, along, metre + 0.5);
        int first = pixel_at(raster, xz_step(centre, (PointXZ){1, 1}, -reach));
        int last = pixel_at(raster, xz_step(centre, (PointXZ){1, 1}, reach));
        for (int z = first / raster->width; z <= last / raster->width; z++) {
            for (int x = first % raster->width; x <= last % raster->width; x++) {
                PointXZ offset =
                    xz_sub(xz_step(raster->low, (PointXZ){x + 0.5, z + 0.5}, PIXEL), from);
                PointXZ own = {xz_dot(offset, along), xz_dot(offset, xz_left(along))};
                PointXZ away = {own.x - clamp_real(own.x, 0, length),
                                own.z - clamp_real(own.z, 0, width)};
                raster->pixels[z * raster->width + x] |= xz_dot(away, away) < RADIUS * RADIUS;
            }
        }
    }
}

static void block_wall(FloorRaster *raster, const Floor *floor, const FloorWall *wall) {
    PointXZ from = wall->from;
    for (int i = 0; i < wall->opening_count; i++) {
        const WallOpening *door = wall_opening(floor, wall, i);
        if (door->kind == OPENING_DOOR) {
            block(raster, from, wall_point(wall, door->from, 0), wall->depth);
            from = wall_point(wall, door->to, 0);
            if (wall->external) { // so that the street is not flooded
                block(raster, wall_point(wall, door->from, -0.3), wall_point(wall, door->to, -0.3),
                      0);
            }
        }
    }
    block(raster, from, wall->to, wall->depth);
}

static void block_stairs(FloorRaster *raster, const FloorStairs *stairs) {
    PointXZ near = stairs_place(stairs, stairs->landing, stairs->width);
    PointXZ far = stairs_place(stairs, stairs->length, stairs->width);
    block(raster, near, far, stairs->rise > 0 ? stairs->width : 0);
    block(raster, stairs_place(stairs, stairs->landing, 0), stairs_place(stairs, stairs->length, 0),
          0);
}

static void block_furniture(FloorRaster *raster, const Interior *interior, const Floor *floor) {
    Furnishing furnishing = {0};
    need(furnish_floor(interior, floor, &furnishing));
    for (size_t i = 0; i < furnishing.pieces.count; i++) {
        const Furniture *piece = &furnishing.pieces.items[i];
        const FloorRect *rect = &piece->place;
        if (FURNITURE[piece->kind].mount == MOUNT_STANDING || piece->kind == FURNITURE_LIFT) {
            block(raster, floor_rect_point(rect, -rect->half_width, -rect->half_depth),
                  floor_rect_point(rect, -rect->half_width, rect->half_depth),
                  2 * rect->half_width);
        }
    }
    furnishing_free(&furnishing);
}

static void flood_from(FloorRaster *raster, PointXZ start) {
    const int steps[] = {1, -1, raster->width, -raster->width};
    raster->queue.count = 0;
    need(array_push(&raster->queue, pixel_at(raster, start)));
    while (raster->queue.count > 0) {
        int pixel = raster->queue.items[--raster->queue.count];
        if (pixel >= 0 && pixel < raster->width * raster->depth &&
            raster->pixels[pixel] == UNSEEN) {
            raster->pixels[pixel] = FLOODED;
            for (size_t i = 0; i < COUNT_OF(steps); i++) {
                need(array_push(&raster->queue, pixel + steps[i]));
            }
        }
    }
}

// Before the flight that goes up, or the one that comes up.
static PointXZ flight_end(const FloorStairs *stairs, bool up) {
    return stairs_place(stairs, stairs->landing - RADIUS - PIXEL, stairs->width * (up ? 0.7 : 0.3));
}

// Well inside it, and so not just in its doorway.
static bool is_room_flooded(const FloorRaster *raster, const Floor *floor, int index) {
    const FloorRoom *room = &floor->rooms.items[index];
    int first = pixel_at(raster, room->low), last = pixel_at(raster, room->high);
    for (int z = first / raster->width; z <= last / raster->width; z += 2) {
        for (int x = first % raster->width; x <= last % raster->width; x += 2) {
            PointXZ point = pixel_middle(raster, z * raster->width + x);
            if (raster->pixels[z * raster->width + x] == FLOODED &&
                room_contains(floor, index, point) &&
                room_clearance(floor, index, point) > RADIUS) {
                return true;
            }
        }
    }
    return false;
}

RoomsReached flood_floor(const Interior *interior, const Floor *floor, int start) {
    const Footprint *footprint = interior->building.footprint;
    PointXZ low, high;
    polygon_extent(&footprint->polygon, &low, &high);
    FloorRaster raster = {{low.x / 100 - 1, low.z / 100 - 1},
                          (int)(((high.x - low.x) / 100 + 2) / PIXEL),
                          .depth = (int)(((high.z - low.z) / 100 + 2) / PIXEL)};
    raster.pixels = calloc((size_t)raster.width, (size_t)raster.depth);
    need(raster.pixels != NULL);
    for (size_t i = 0; i < floor->walls.count; i++) {
        block_wall(&raster, floor, &floor->walls.items[i]);
    }
    for (size_t i = 0; i < floor->stairs.count; i++) {
        block_stairs(&raster, &floor->stairs.items[i]);
    }
    block_furniture(&raster, interior, floor);
    if (start != FROM_THE_STREET) {
        flood_from(&raster,
                   flight_end(&floor->stairs.items[start], !floor->stairs.items[start].down));
    } else if (footprint->entrance_edge != NO_EDGE) {
        PointXZ along = xz_unit(edge_step(&footprint->polygon, (uint32_t)footprint->entrance_edge));
        flood_from(&raster, xz_step(entrance_point(footprint), xz_left(along), 0.1));
    }
    RoomsReached reach = {(int)floor->rooms.count, 0, 0};
    for (int room = 0; room < reach.rooms; room++) {
        reach.reached += is_room_flooded(&raster, floor, room);
    }
    for (size_t i = 0; i < floor->stairs.count; i++) {
        const FloorStairs *stairs = &floor->stairs.items[i];
        reach.stairs |=
            (uint32_t)(raster.pixels[pixel_at(&raster, flight_end(stairs, true))] == FLOODED &&
                       raster.pixels[pixel_at(&raster, flight_end(stairs, false))] == FLOODED)
            << i;
    }
    free(raster.pixels);
    array_free(&raster.queue);
    return reach;
}

double rooms_overhang(const Interior *interior) {
    const Building *building = &interior->building;
    MeshOptions options = {MERGE_FULL, DETAIL_FULL, .inside = {0, 2}};
    PieceList pieces = {0};
    Mesh mesh = {0};
    need(building_pieces(building, interior, &options, &pieces, &mesh.placements) &&
         bake_pieces(pieces.items, pieces.count, &mesh));
    double most = 0;
    for (size_t i = 0; i < mesh.vertices.count; i++) {
        const Vertex *vertex = &mesh.vertices.items[i];
        Vec3 at =
            placement_point(&mesh.placements.items[vertex->placement], vertex_position(vertex));
        PointXZ own = {at.x - building->lot.x % TILE_CELLS * CELL_CM,
                       at.z - building->lot.z % TILE_CELLS * CELL_CM};
        int role = MATERIALS[surface_material(vertex->surface)].role;
        if ((role == ROLE_INDOORS || role == ROLE_LIGHT) &&
            !polygon_contains(&building->footprint->polygon, own.x, own.z)) {
            most = max_real(most, -polygon_clearance(&building->footprint->polygon, own));
        }
    }
    array_free(&pieces);
    mesh_free(&mesh);
    return most;
}
