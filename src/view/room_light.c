// Lamps, windows and furniture are splatted onto a map of the storey, each within its own room.
#include "view/room_light.h"

enum { MOST_TEXELS = 512 };
static const double FINEST_TEXEL = 0.12, LAMP_REACH = 4.5, WINDOW_REACH = 8, SHADE_REACH = 0.3;

typedef struct LightSum {
    float lamps, daylight, openness;
    int32_t room;
} LightSum;

typedef struct LightBake {
    const Floor *floor;
    const RoomLight *map;
    LightSum *sums;
} LightBake;

typedef struct TexelRange {
    int x0, z0, x1, z1;
} TexelRange;

static PointXZ texel_middle(const RoomLight *map, int x, int z) {
    return xz_step(map->corner, (PointXZ){x + 0.5, z + 0.5}, map->texel);
}

static TexelRange texels_between(const RoomLight *map, PointXZ low, PointXZ high) {
    return (TexelRange){max_int((int)((low.x - map->corner.x) / map->texel), 0),
                        max_int((int)((low.z - map->corner.z) / map->texel), 0),
                        min_int((int)((high.x - map->corner.x) / map->texel) + 1, map->columns),
                        min_int((int)((high.z - map->corner.z) / map->texel) + 1, map->rows)};
}

static TexelRange texels_round(const RoomLight *map, PointXZ middle, double reach) {
    return texels_between(map, xz_step(middle, (PointXZ){-1, -1}, reach),
                          xz_step(middle, (PointXZ){1, 1}, reach));
}

// Each wall marks where it crosses each row, and a running sum of the marks then names the room.
static void label_rooms(const LightBake *bake) {
    const RoomLight *map = bake->map;
    for (size_t i = 0; i < bake->floor->walls.count; i++) {
        const FloorWall *wall = &bake->floor->walls.items[i];
        bool entering = wall->to.z > wall->from.z; // its room is towards +x
        PointXZ low = entering ? wall->from : wall->to, high = entering ? wall->to : wall->from;
        TexelRange range = texels_between(map, low, high);
        for (int z = range.z0; z < range.z1; z++) {
            double at = texel_middle(map, 0, z).z;
            if (low.z <= at && at < high.z) {
                double crossing = lerp(low.x, high.x, (at - low.z) / (high.z - low.z));
                int x = clamp_int((int)((crossing - map->corner.x) / map->texel + 0.5), 0,
                                  map->columns - 1);
                bake->sums[z * map->columns + x].room += (entering ? 1 : -1) * (wall->room + 1);
            }
        }
    }
    for (int z = 0; z < map->rows; z++) {
        int32_t room = NO_ROOM;
        for (LightSum *sum = bake->sums + (ptrdiff_t)z * map->columns, *end = sum + map->columns;
             sum < end; sum++) {
            room += sum->room;
            *sum = (LightSum){0, 0, 1, room};
        }
    }
}

static void add_lamp(const LightBake *bake, const Furniture *lamp) {
    bool hangs = FURNITURE[lamp->kind].mount == MOUNT_CEILING;
    double reach = lamp->kind == FURNITURE_CHANDELIER ? 2 * LAMP_REACH
                   : hangs                            ? LAMP_REACH
                                                      : LAMP_REACH / 1.6;
    TexelRange range = texels_round(bake->map, lamp->place.middle, reach);
    for (int z = range.z0; z < range.z1; z++) {
        for (int x = range.x0; x < range.x1; x++) {
            LightSum *sum = &bake->sums[z * bake->map->columns + x];
            PointXZ away = xz_sub(texel_middle(bake->map, x, z), lamp->place.middle);
            double share = xz_dot(away, away) / (reach * reach);
            if (sum->room == lamp->room && share < 1) {
                sum->lamps +=
                    (float)(FURNITURE[lamp->kind].light * 0.006 * (1 - share) / (1 + 9 * share));
            }
        }
    }
}

static void add_shade(const LightBake *bake, const Furniture *piece) {
    const FloorRect *rect = &piece->place;
    TexelRange range = texels_round(bake->map, rect->middle,
                                    hypot(rect->half_width, rect->half_depth) + SHADE_REACH);
    for (int z = range.z0; z < range.z1; z++) {
        for (int x = range.x0; x < range.x1; x++) {
            PointXZ own = floor_rect_own(rect, texel_middle(bake->map, x, z));
            double cover = smoothstep(SHADE_REACH, -SHADE_REACH, fabs(own.x) - rect->half_width) *
                           smoothstep(SHADE_REACH, -SHADE_REACH, fabs(own.z) - rect->half_depth);
            LightSum *sum = &bake->sums[z * bake->map->columns + x];
            sum->openness *= sum->room == piece->room ? (float)(1 - 0.6 * cover) : 1;
        }
    }
}

// Most of its light goes straight in.
static void add_window(const LightBake *bake, const FloorWall *wall, const WallOpening *window) {
    PointXZ middle = wall_point(wall, (window->from + window->to) / 2, 0),
            in = xz_left(wall->along);
    double area = min_real((window->to - window->from) * (window->head - window->sill), 4);
    TexelRange range = texels_round(bake->map, middle, WINDOW_REACH);
    for (int z = range.z0; z < range.z1; z++) {
        for (int x = range.x0; x < range.x1; x++) {
            LightSum *sum = &bake->sums[z * bake->map->columns + x];
            if (sum->room == wall->room) {
                PointXZ away = xz_sub(texel_middle(bake->map, x, z), middle);
                double square = xz_dot(away, away), ahead = max_real(xz_dot(away, in), 0);
                double fade = max_real(1 - square / (WINDOW_REACH * WINDOW_REACH), 0);
                sum->daylight += (float)(0.3 * area * fade * (0.2 + 0.5 * ahead) / (2 + square));
            }
        }
    }
}

static void add_sources(const LightBake *bake, const Furnishing *furnishing) {
    for (size_t i = 0; i < furnishing->pieces.count; i++) {
        const Furniture *piece = &furnishing->pieces.items[i];
        if (FURNITURE[piece->kind].light > 0) {
            add_lamp(bake, piece);
        }
        if (FURNITURE[piece->kind].mount == MOUNT_STANDING) {
            add_shade(bake, piece);
        }
    }
    for (size_t w = 0; w < bake->floor->walls.count; w++) {
        const FloorWall *wall = &bake->floor->walls.items[w];
        for (int i = 0; wall->external && wall->room != NO_ROOM && i < wall->opening_count; i++) {
            const WallOpening *opening = wall_opening(bake->floor, wall, i);
            if (opening->kind == OPENING_WINDOW || opening->kind == OPENING_GAP) {
                add_window(bake, wall, opening);
            }
        }
    }
}

static uint8_t as_byte(double share) {
    return (uint8_t)(min_real(share, 1) * UINT8_MAX);
}

bool bake_room_light(const FurnishedFloor *storey, RoomLight *light) {
    const Floor *floor = &storey->floor;
    PointXZ low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < floor->walls.count; i++) {
        low = xz_min(low, floor->walls.items[i].from);
        high = xz_max(high, floor->walls.items[i].from);
    }
    PointXZ size = xz_sub(high, low);
    light->corner = low;
    light->texel = max_real(FINEST_TEXEL, max_real(size.x, size.z) / (MOST_TEXELS - 2));
    light->columns = (int)(size.x / light->texel) + 2;
    light->rows = (int)(size.z / light->texel) + 2;
    size_t count = (size_t)light->columns * (size_t)light->rows;
    LightBake bake = {floor, light, calloc(count, sizeof(LightSum))};
    light->texels.count = 0;
    bool baked = bake.sums && array_reserve(&light->texels, count);
    if (baked) {
        label_rooms(&bake);
        add_sources(&bake, &storey->furnishing);
    }
    const RoomRoles *roles = &storey->furnishing.roles;
    for (size_t i = 0; baked && i < count; i++) {
        LightSum sum = bake.sums[i];
        bool warm =
            (size_t)sum.room >= roles->count || is_lit_warmly(roles->items[sum.room].purpose);
        light->texels.items[light->texels.count++] = (LightTexel){
            as_byte(sum.lamps), as_byte(sum.daylight), as_byte(sum.openness), as_byte(warm)};
    }
    free(bake.sums);
    return baked;
}
