// Skirting, door frames, glazing bars and ceiling lights.
#include "mesh/floor_faces.h"

// In metres.
static const double SKIRTING = 0.1, RELIEF = 0.02, DOOR_FRAME = 0.09, BAR = 0.06, LIGHT = 0.44;

static void add_skirting(const FloorMesher *mesher, const FloorWall *wall, double from, double to) {
    if (to > from) {
        add_wall_panel(mesher, wall, (WallPanel){from, to, 0, SKIRTING}, wall->depth + RELIEF,
                       MATERIAL_CEILING);
        add_level_face(mesher, wall_point(wall, from, wall->depth),
                       wall_point(wall, to, wall->depth), RELIEF, SKIRTING, true, MATERIAL_CEILING);
    }
}

static void add_door_frame(const FloorMesher *mesher, const FloorWall *wall,
                           const WallOpening *door) {
    double top = door->head + DOOR_FRAME;
    const WallPanel panels[] = {{door->from - DOOR_FRAME, door->from, door->sill, top},
                                {door->from, door->to, door->head, top},
                                {door->to, door->to + DOOR_FRAME, door->sill, top}};
    for (size_t i = 0; i < COUNT_OF(panels); i++) {
        add_wall_panel(mesher, wall, panels[i], wall->depth + RELIEF, MATERIAL_FLOOR);
    }
}

// Like the glass, they show from one side only.
static void add_glazing_bars(const FloorMesher *mesher, const FloorWall *wall,
                             const WallOpening *window) {
    double middle = (window->from + window->to) / 2, out = (GLASS_DEPTH_CM + 1) / 100.0;
    add_wall_panel(mesher, wall,
                   (WallPanel){middle - BAR / 2, middle + BAR / 2, window->sill, window->head}, out,
                   MATERIAL_PAINT);
    if (window->sill < window->transom && window->transom < window->head) {
        add_wall_panel(mesher, wall,
                       (WallPanel){window->from, window->to, window->transom - BAR / 2,
                                   window->transom + BAR / 2},
                       out, MATERIAL_PAINT);
    }
}

static void add_face_trim(const FloorMesher *mesher, const FloorWall *wall) {
    double from = wall->start < 0 ? wall->start - RELIEF : wall->start;
    for (int i = 0; i < wall->opening_count; i++) {
        const WallOpening *opening = wall_opening(mesher->floor, wall, i);
        if (opening->kind == OPENING_DOOR) {
            add_skirting(mesher, wall, from, opening->from - DOOR_FRAME);
            add_door_frame(mesher, wall, opening);
            from = opening->to + DOOR_FRAME;
        } else if (opening->kind == OPENING_BLIND && !mesher->interior->building.look.furnished) {
            add_wall_panel(mesher, wall,
                           (WallPanel){opening->from, opening->to, opening->sill, opening->head},
                           wall->depth, MATERIAL_PAINT);
        } else if (opening->kind == OPENING_WINDOW && wall->external) {
            add_glazing_bars(mesher, wall, opening);
        }
    }
    add_skirting(mesher, wall, from, wall->end > wall->length ? wall->end + RELIEF : wall->end);
}

// In even rows along the room's own direction, but not over stairs.
static void add_lights(const FloorMesher *mesher, int index) {
    static const double SPACING = 4.5;
    const Floor *floor = mesher->floor;
    const FloorRoom *room = &floor->rooms.items[index];
    PointXZ along = room_direction(floor, index), left = xz_left(along);
    PointXZ low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < room->wall_count; i++) {
        PointXZ corner = floor->walls.items[room->first_wall + i].from;
        PointXZ own = {xz_dot(corner, along), xz_dot(corner, left)};
        low = xz_min(low, own);
        high = xz_max(high, own);
    }
    int columns = (int)max_real((high.x - low.x) / SPACING + 0.5, 1);
    int rows = (int)max_real((high.z - low.z) / SPACING + 0.5, 1);
    for (int i = 0; i < columns * rows; i++) {
        int row = i / columns;
        PointXZ at =
            xz_step((PointXZ){0, 0}, along, lerp(low.x, high.x, (i % columns + 0.5) / columns));
        at = xz_step(at, left, lerp(low.z, high.z, (row + 0.5) / rows));
        const FloorStairs *stairs = floor_stairs_at(floor, at, LIGHT);
        if (!(stairs && stairs->up) && room_contains(floor, index, at) &&
            room_clearance(floor, index, at) > LIGHT) {
            PointXZ side = xz_step(at, left, -LIGHT / 2);
            add_level_face(mesher, xz_step(side, along, -LIGHT / 2),
                           xz_step(side, along, LIGHT / 2), LIGHT, floor->ceiling - RELIEF, false,
                           MATERIAL_LIGHT);
        }
    }
}

void add_room_trim(const FloorMesher *mesher) {
    const Floor *floor = mesher->floor;
    mesher->builder->starts_wall = true;
    for (size_t i = 0; i < floor->walls.count; i++) {
        const FloorWall *wall = &floor->walls.items[i];
        if (wall->room != NO_ROOM && wall->depth > 0) {
            add_face_trim(mesher, wall);
        }
    }
    for (size_t i = 0; !mesher->cut && !mesher->builder->own_lamps && i < floor->rooms.count; i++) {
        add_lights(mesher, (int)i);
    }
    for (size_t i = 0; i < floor->stairs.count; i++) {
        add_stair_trim(mesher, &floor->stairs.items[i]);
    }
}
