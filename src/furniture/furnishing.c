// Furnishes a storey room by room: the lift first, and then each room's doors, curtains,
// recipe and lights.
#include "furniture/recipes.h"

#include "base/hash.h"

#include <string.h>

static void choose_colours(Arranger *arranger, RoomRole role) {
    static const uint32_t SCHEMES[][2] = {{0x4F7A8C, 0xC8784A}, {0x7C9470, 0xC9A25A},
                                          {0xB4624A, 0x6C8494}, {0x8C96A4, 0xB05A50},
                                          {0x46608C, 0xC8B48C}, {0xC4A880, 0x5A8478}};
    const uint32_t *scheme = SCHEMES[pick(mix(role.seed, 1), 0, COUNT_OF(SCHEMES) - 1)];
    arranger->colours[0] = scheme[0];
    arranger->colours[1] = is_homely(role.purpose) ? scheme[1] : 0x50565E;
}

// A door opens into a room rather than a corridor, and else into the smaller of the two.
static bool opens_into(const Floor *floor, int room, int other) {
    if (other == NO_ROOM) {
        return true;
    }
    const FloorRoom *own = &floor->rooms.items[room], *beyond = &floor->rooms.items[other];
    if ((own->kind == ROOM_CORRIDOR) != (beyond->kind == ROOM_CORRIDOR)) {
        return beyond->kind == ROOM_CORRIDOR;
    }
    return own->area != beyond->area ? own->area < beyond->area : room < other;
}

static void add_door(Arranger *arranger, const FloorWall *wall, const WallOpening *opening,
                     bool homely) {
    static const uint8_t PAINTED[] = {238, 234, 224}, VENEERED[] = {172, 128, 86};
    static const uint8_t STAINED[] = {92, 60, 40}; // as the image of a shut entrance is
    PointXZ middle = wall_point(wall, (opening->from + opening->to) / 2, wall->depth - 0.02);
    FloorRect leaf = furniture_rect(FURNITURE_DOOR, middle, xz_left(wall->along));
    leaf.half_width = (opening->to - opening->from) / 2;
    Furniture *door = arranger_add(arranger, FURNITURE_DOOR, leaf, opening->sill);
    door->top = opening->head;
    door->beyond = opening->beyond;
    memcpy(door->tint, wall->external ? STAINED : homely ? PAINTED : VENEERED, sizeof door->tint);
}

// They hang behind low furniture, and keep out of the way of stairs and of what is high.
static void add_curtains(Arranger *arranger, const FloorWall *wall, const WallOpening *window) {
    double top = min_real(window->head + 0.2, arranger->ceiling - 0.02);
    FloorRect pair[2];
    for (int side = 0; side < 2; side++) {
        double along = side ? window->to + 0.18 : window->from - 0.18;
        pair[side] = furniture_rect(FURNITURE_CURTAIN, wall_point(wall, along, wall->depth + 0.07),
                                    xz_left(wall->along));
        if (!arranger_has_space(arranger, &pair[side], top)) {
            return;
        }
    }
    for (int side = 0; side < 2; side++) {
        arranger_add(arranger, FURNITURE_CURTAIN, pair[side], 0)->top = top;
        arranger_claim(arranger, (FloorZone){ZONE_HUNG, pair[side], 1.15});
    }
}

static void fit_openings(Arranger *arranger, Purpose purpose) {
    bool curtained = purpose == PURPOSE_LIVING_ROOM || purpose == PURPOSE_BEDROOM ||
                     purpose == PURPOSE_DINING_ROOM;
    int count;
    const FloorWall *walls = arranger_walls(arranger, &count);
    for (const FloorWall *wall = walls; wall < walls + count; wall++) {
        for (int i = 0; i < wall->opening_count; i++) {
            const WallOpening *opening = wall_opening(arranger->floor, wall, i);
            if (opening->kind == OPENING_DOOR &&
                opens_into(arranger->floor, arranger->room, opening->beyond)) {
                add_door(arranger, wall, opening, is_homely(purpose));
            } else if (opening->kind == OPENING_WINDOW && wall->external && curtained) {
                add_curtains(arranger, wall, opening);
            }
        }
    }
}

static bool can_hang(const Arranger *arranger, const FloorRect *light) {
    const Floor *floor = arranger->floor;
    const FloorStairs *stairs = floor_stairs_at(floor, light->middle, light->half_width);
    return !(stairs && stairs->up) &&
           !(arranger->furnishing->has_lift &&
             floor_rects_meet(light, &arranger->furnishing->lift, 0.1)) &&
           arranger_encloses(arranger, light);
}

static bool hang_light(Arranger *arranger, FurnitureKind kind, PointXZ middle) {
    FloorRect light = furniture_rect(kind, middle, xz_left(arranger->extent.front));
    bool hangs = can_hang(arranger, &light);
    if (hangs) {
        double drop = FURNITURE[kind].height / 100.0;
        arranger_add(arranger, kind, light, arranger->ceiling - 0.01 - drop);
    }
    return hangs;
}

static void add_lights(Arranger *arranger, Purpose purpose) {
    enum { MOST_LIGHTS = 900 };
    FurnitureKind kind = purpose == PURPOSE_NAVE && arranger->ceiling > 7 ? FURNITURE_CHANDELIER
                         : is_lit_warmly(purpose) && arranger->ceiling > 2.55
                             ? FURNITURE_PENDANT
                             : FURNITURE_PANEL_LIGHT;
    const FloorRect *extent = &arranger->extent;
    double pitch = kind == FURNITURE_CHANDELIER ? 7 : kind == FURNITURE_PENDANT ? 4.5 : 3;
    pitch = max_real(pitch, sqrt(4 * extent->half_width * extent->half_depth / MOST_LIGHTS));
    int columns = max_int((int)(2 * extent->half_width / pitch + 0.5), 1);
    int rows = max_int((int)(2 * extent->half_depth / pitch + 0.5), 1), hung = 0;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            hung += hang_light(
                arranger, kind,
                floor_rect_point(extent, extent->half_width * ((2.0 * column + 1) / columns - 1),
                                 extent->half_depth * ((2.0 * row + 1) / rows - 1)));
        }
    }
    if (hung == 0) {
        hang_light(arranger, kind, arranger->floor->rooms.items[arranger->room].middle);
    }
}

static void furnish_room(Arranger *arranger, int room) {
    RoomRole role = arranger->furnishing->roles.items[room];
    arranger_enter(arranger, room);
    choose_colours(arranger, role);
    claim_lift(arranger);
    fit_openings(arranger, role.purpose);
    if (role.cooks) {
        arrange_for_purpose(arranger, PURPOSE_KITCHEN);
    }
    if (role.sleeps) {
        arrange_for_purpose(arranger, PURPOSE_BEDROOM);
    }
    arrange_for_purpose(arranger, role.purpose);
    add_lights(arranger, role.purpose);
}

bool furnish_floor(const Interior *interior, const Floor *floor, Furnishing *furnishing) {
    furnishing->roles.count = furnishing->pieces.count = 0;
    furnishing->has_lift = false;
    if (!interior->building.look.furnished) {
        return true;
    }
    Arranger arranger = {interior, floor, furnishing,
                         .failed = !assign_purposes(interior, floor, &furnishing->roles)};
    if (!arranger.failed && interior->storeys >= LIFT_STOREYS) {
        arrange_lift(&arranger);
    }
    for (int room = 0; !arranger.failed && room < (int)floor->rooms.count; room++) {
        furnish_room(&arranger, room);
    }
    arranger_free(&arranger);
    return !arranger.failed;
}

void furnishing_free(Furnishing *furnishing) {
    array_free(&furnishing->roles);
    array_free(&furnishing->pieces);
}

bool furnished_floor_make(const Interior *interior, int storey, FurnishedFloor *made) {
    return interior_floor(interior, storey, &made->floor) &&
           furnish_floor(interior, &made->floor, &made->furnishing);
}

void furnished_floor_free(FurnishedFloor *storey) {
    floor_free(&storey->floor);
    furnishing_free(&storey->furnishing);
}
