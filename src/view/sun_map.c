// The casters of a storey's own shadow map. Its walls and ceiling are instances of one triangle, so
// they do not depend on how the building is meshed or batched. Doors count as shut.
#include "view/room_light.h"

#include "base/hash.h"
#include "base/triangulate.h"

static const double MOST_RADIUS = 24, MAP_STEP = 6, HALF_BAR = 0.03; // metres

typedef struct SunScreens {
    Frame *frame;
    const Floor *floor;
    const BuildingSpace *space;
    bool failed;
} SunScreens;

static Vec3 in_city(const SunScreens *screens, PointXZ point, double y) {
    return point_to_world(screens->space, (Vec3){point.x, screens->floor->level + y, point.z});
}

static void add_triangle(SunScreens *screens, Vec3 a, Vec3 b, Vec3 c) {
    Vec3 x = vec3_sub(b, a), y = vec3_sub(c, a);
    ModelInstance instance = {furniture_models(), SCREEN_MESH,
                              .transform = {x, y, vec3_cross(x, y), a}};
    screens->failed |= !frame_add_model(screens->frame, &instance, SHADOW_LASTING);
}

static void add_panel(SunScreens *screens, const FloorWall *wall, double from, double to,
                      double bottom, double top) {
    PointXZ left = wall_point(wall, from, 0), right = wall_point(wall, to, 0);
    if (to > from && top > bottom) {
        Vec3 low = in_city(screens, left, bottom), high = in_city(screens, right, top);
        add_triangle(screens, low, in_city(screens, right, bottom), high);
        add_triangle(screens, low, high, in_city(screens, left, top));
    }
}

// Openings may stand over each other, in a hall.
static void add_wall(SunScreens *screens, const FloorWall *wall) {
    double from = 0, top = screens->floor->height + 0.05;
    for (int i = 0; i < wall->opening_count; i++) {
        const WallOpening *opening = wall_opening(screens->floor, wall, i);
        if (opening->kind != OPENING_WINDOW && opening->kind != OPENING_GAP) {
            continue;
        }
        double bottom = -0.05, above = top, middle = (opening->from + opening->to) / 2;
        for (int j = max_int(i - 1, 0); j < min_int(i + 2, wall->opening_count); j++) {
            const WallOpening *other = wall_opening(screens->floor, wall, j);
            bool stacked = other->from < middle && middle < other->to;
            bottom = stacked && j < i ? other->head : bottom;
            above = stacked && j > i ? other->sill : above;
        }
        add_panel(screens, wall, from, opening->from, -0.05, top);
        add_panel(screens, wall, opening->from, opening->to, bottom, opening->sill);
        add_panel(screens, wall, opening->from, opening->to, opening->head, above);
        if (opening->kind == OPENING_WINDOW && wall->external) {
            add_panel(screens, wall, middle - HALF_BAR, middle + HALF_BAR, opening->sill,
                      opening->head);
            add_panel(screens, wall, opening->from, opening->to, opening->transom - HALF_BAR,
                      opening->transom + HALF_BAR);
        }
        from = opening->to;
    }
    add_panel(screens, wall, from, wall->length, -0.05, top);
}

static void add_ceiling(SunScreens *screens, const FloorRoom *room) {
    ARRAY(PointCm) points = {0};
    IndexList ring_ends = {0}, corners = {0};
    const FloorWall *walls = screens->floor->walls.items + room->first_wall;
    for (int i = 0; i < room->wall_count; i++) {
        screens->failed |=
            !array_push(&points,
                        nearest_cm((PointXZ){100 * walls[i].from.x, 100 * walls[i].from.z})) ||
            (walls[i].next <= room->first_wall + i && !array_push(&ring_ends, (uint32_t)i + 1));
    }
    Polygon polygon = {points.items, ring_ends.items, (uint32_t)ring_ends.count};
    screens->failed = screens->failed || !triangulate(&polygon, &corners);
    for (size_t i = 0; !screens->failed && i < corners.count; i += 3) {
        Vec3 at[3];
        for (size_t n = 0; n < 3; n++) {
            at[n] = in_city(screens, walls[corners.items[i + n]].from, screens->floor->height);
        }
        add_triangle(screens, at[0], at[1], at[2]);
    }
    array_free(&points);
    array_free(&ring_ends);
    array_free(&corners);
}

// All of a small storey, or the part of a large one that is round the eye.
static Cascade map_over(const SunScreens *screens, const Cascades *cascades, Vec3 eye) {
    PointXZ low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < screens->floor->walls.count; i++) {
        double foot[2];
        cascades_foot(cascades, in_city(screens, screens->floor->walls.items[i].from, 0), foot);
        low = xz_min(low, (PointXZ){foot[0], foot[1]});
        high = xz_max(high, (PointXZ){foot[0], foot[1]});
    }
    Cascade map;
    eye.y = in_city(screens, low, 0).y;
    cascades_foot(cascades, eye, map.centre);
    for (int axis = 0; axis < 2; axis++) {
        double from = (axis ? low.z : low.x) - 1, to = (axis ? high.z : high.x) + 1;
        map.half[axis] = min_real((to - from) / 2, MOST_RADIUS);
        map.centre[axis] = clamp_real(round(map.centre[axis] / MAP_STEP) * MAP_STEP,
                                      from + map.half[axis], to - map.half[axis]);
    }
    double half_slide = min_real(screens->floor->height * cascades->slide, MOST_RADIUS) / 2;
    map.centre[1] += half_slide;
    map.half[1] += half_slide;
    return map;
}

bool update_sun_map(const FurnishedFloor *storey, const BuildingSpace *space, uint64_t key,
                    const Frame *frame, SunMap *map) {
    const Floor *floor = &storey->floor;
    SunScreens screens = {NULL, floor, space, false};
    Cascades own = frame->cascades;
    own.count = 1;
    own.rows = CASCADE_TEXELS;
    own.maps[0] = map_over(&screens, &own, frame->lens.eye);
    const double light[] = {own.along_x, own.along_z, own.slide, own.floor, own.ceiling};
    key = hash_bytes(hash_bytes(key, light, sizeof light), &own.maps[0], sizeof(Cascade)) | 1;
    if (key == map->key) {
        return true;
    }
    Frame casting = *frame;
    casting.cascades = own;
    casting.models = map->casters;
    model_list_clear(&casting.models);
    screens.frame = &casting;
    for (size_t i = 0; i < floor->rooms.count; i++) {
        add_ceiling(&screens, &floor->rooms.items[i]);
    }
    for (size_t i = 0; i < floor->walls.count; i++) {
        add_wall(&screens, &floor->walls.items[i]);
    }
    for (size_t i = 0; i < storey->furnishing.pieces.count; i++) {
        const Furniture *piece = &storey->furnishing.pieces.items[i];
        ModelInstance instance = furniture_instance(piece, 0, space, floor->level);
        screens.failed |= !frame_add_model(&casting, &instance, SHADOW_LASTING);
    }
    bool listed = model_list_close(&casting.models) && !screens.failed;
    *map = (SunMap){listed ? key : 0, own, casting.models};
    return listed;
}
