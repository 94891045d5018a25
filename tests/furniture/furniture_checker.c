#include "furniture/furniture_checker.h"

#include <assert.h>

static const double RADIUS = 0.25, GRID_STEP = 0.08;

// A room's floor as a grid of places, each labelled by the part of the free floor that it is in.
typedef struct RoomRaster {
    const Floor *floor;
    int room, columns, rows;
    int *parts; // 0 where a walker cannot stand
} RoomRaster;

static PointXZ raster_place(const RoomRaster *raster, int index) {
    int row = index / raster->columns;
    return xz_step(raster->floor->rooms.items[raster->room].low,
                   (PointXZ){index % raster->columns, row}, GRID_STEP);
}

static int part_at(const RoomRaster *raster, PointXZ place) {
    PointXZ own = xz_sub(place, raster->floor->rooms.items[raster->room].low);
    long column = lround(own.x / GRID_STEP), row = lround(own.z / GRID_STEP);
    return column < 0 || column >= raster->columns || row < 0 || row >= raster->rows
               ? 0
               : raster->parts[row * raster->columns + column];
}

static bool is_level_floor(const Floor *floor, int room, PointXZ place) {
    const FloorStairs *stairs = floor_stairs_at(floor, place, RADIUS);
    return room_contains(floor, room, place) && room_clearance(floor, room, place) >= RADIUS &&
           (!stairs || place_on_stairs(stairs, place).x < stairs->landing - RADIUS);
}

// Labels the places that are -1. The grid's border is never one of them.
static void flood(const RoomRaster *raster) {
    int count = raster->columns * raster->rows, *queue = malloc((size_t)count * sizeof *queue);
    assert(queue);
    for (int start = 0; start < count; start++) {
        int queued = raster->parts[start] < 0;
        queue[0] = start;
        raster->parts[start] = queued ? start : raster->parts[start];
        while (queued > 0) {
            int at = queue[--queued];
            const int beside[] = {at - 1, at + 1, at - raster->columns, at + raster->columns};
            for (int i = 0; i < 4; i++) {
                if (raster->parts[beside[i]] < 0) {
                    raster->parts[queue[queued++] = beside[i]] = start;
                }
            }
        }
    }
    free(queue);
}

// Of the bare floor, or of what the furniture leaves of that.
static RoomRaster make_raster(const Floor *floor, int room, const RoomRaster *bare,
                              const Furnishing *furnishing) {
    PointXZ size = xz_sub(floor->rooms.items[room].high, floor->rooms.items[room].low);
    RoomRaster raster = {floor, room, (int)(size.x / GRID_STEP) + 2, (int)(size.z / GRID_STEP) + 2,
                         NULL};
    raster.parts = calloc((size_t)raster.columns * (size_t)raster.rows, sizeof(int));
    assert(raster.parts);
    for (int i = 0; i < raster.columns * raster.rows; i++) {
        PointXZ place = raster_place(&raster, i);
        raster.parts[i] =
            -(bare ? bare->parts[i] && !furnishing_push_out(furnishing, &place, RADIUS)
                   : is_level_floor(floor, room, place));
    }
    flood(&raster);
    return raster;
}

typedef ARRAY(PointXZ) WaysOut;

static WaysOut ways_out(const FurnishedFloor *storey, int room, bool has_lift) {
    const Floor *floor = &storey->floor;
    WaysOut ways = {0};
    bool listed = !has_lift || array_push(&ways, storey->furnishing.lift.middle);
    for (const FloorWall *wall = floor->walls.items; wall < floor->walls.items + floor->walls.count;
         wall++) {
        for (int i = 0; wall->room == room && i < wall->opening_count; i++) {
            const WallOpening *way = wall_opening(floor, wall, i);
            PointXZ before = wall_point(wall, (way->from + way->to) / 2, wall->depth + 0.35);
            listed &= (way->kind != OPENING_DOOR && way->kind != OPENING_GAP) ||
                      array_push(&ways, before);
        }
    }
    for (size_t i = 0; i < floor->stairs.count; i++) {
        const FloorStairs *stairs = &floor->stairs.items[i];
        listed &=
            stairs->room != room ||
            array_push(&ways, stairs_place(stairs, stairs->landing - 0.35, stairs->width / 2));
    }
    assert(listed);
    return ways;
}

static const char *fault_in_ways(const FurnishedFloor *storey, int room, const Furnishing *own) {
    RoomRaster bare = make_raster(&storey->floor, room, NULL, NULL);
    RoomRaster full = make_raster(&storey->floor, room, &bare, own);
    WaysOut ways = ways_out(storey, room, own->has_lift);
    const char *fault = NULL;
    for (size_t i = 0; i < ways.count; i++) {
        int before = part_at(&bare, ways.items[i]), after = part_at(&full, ways.items[i]);
        fault = before && !after ? "a way out is blocked" : fault;
        for (size_t j = 0; before && !fault && j < i; j++) {
            if (before == part_at(&bare, ways.items[j]) && after != part_at(&full, ways.items[j])) {
                fault = "two ways out are cut off from each other";
            }
        }
    }
    array_free(&ways);
    free(bare.parts);
    free(full.parts);
    return fault;
}

static const char *fault_in_piece(const Floor *floor, const Furnishing *own, size_t index) {
    const Furniture *piece = &own->pieces.items[index];
    bool stands = FURNITURE[piece->kind].mount == MOUNT_STANDING;
    for (int corner = 0; corner < 4 && piece->kind != FURNITURE_DOOR; corner++) {
        const FloorRect *rect = &piece->place;
        PointXZ at = floor_rect_point(rect, corner % 2 ? rect->half_width : -rect->half_width,
                                      corner / 2 ? rect->half_depth : -rect->half_depth);
        if (!room_contains(floor, piece->room, at) ||
            room_clearance(floor, piece->room, at) < -0.02) {
            return "a piece is in a wall, or outside its room";
        }
        if (stands && floor_stairs_at(floor, at, -0.02)) {
            return "a piece stands on the stairs";
        }
    }
    // Chairs are pushed under tables.
    for (size_t i = 0; stands && i < index; i++) {
        const Furniture *other = &own->pieces.items[i];
        bool chair = piece->kind == FURNITURE_CHAIR || piece->kind == FURNITURE_OFFICE_CHAIR;
        if (FURNITURE[other->kind].mount == MOUNT_STANDING &&
            floor_rects_meet(&piece->place, &other->place, chair ? -0.2 : -0.02)) {
            return "two pieces stand in each other";
        }
    }
    return piece->top > floor->ceiling + 0.01 ? "a piece goes through the ceiling" : NULL;
}

static const char *find_fault(const FurnishedFloor *storey, bool ways) {
    const Furnishing *all = &storey->furnishing;
    Furnishing own = {.lift = all->lift};
    const char *fault = NULL;
    for (int room = 0; !fault && room < (int)storey->floor.rooms.count; room++) {
        own.pieces.count = 0;
        own.has_lift = false;
        for (size_t i = 0; !fault && i < all->pieces.count; i++) {
            const Furniture *piece = &all->pieces.items[i];
            if (piece->room == room) {
                own.has_lift |= piece->kind == FURNITURE_LIFT;
                fault = array_push(&own.pieces, *piece)
                            ? fault_in_piece(&storey->floor, &own, own.pieces.count - 1)
                            : "no memory";
            }
        }
        fault = fault || !ways ? fault : fault_in_ways(storey, room, &own);
    }
    furnishing_free(&own);
    return fault;
}

const char *misplaced_furniture(const FurnishedFloor *storey) {
    return find_fault(storey, false);
}

const char *furniture_fault(const FurnishedFloor *storey) {
    return find_fault(storey, true);
}
