#include "furniture/arranger.h"

#include "base/hash.h"

#define BODY 0.33                     // the widest radius that ways are kept for
static const double TOUCHING = -0.01; // the margin by which what only touches does not meet
static const double DOOR_REACH = 1.05, WINDOW_REACH = 0.45, OFF_THE_WALL = 0.03;
static const double SEARCH_STEP = 0.3;
enum { MOST_GROUPS_IN_ROWS = 400, MOST_OPEN_STEPS = 16, MOST_WALL_STEPS = 80 };

void arranger_claim(Arranger *arranger, FloorZone zone) {
    arranger->failed |= !array_push(&arranger->zones, zone);
}

// Part of a wall, from `near` to `far` before its line.
static FloorRect wall_rect(const FloorWall *wall, double from, double to, double near, double far) {
    return (FloorRect){wall_point(wall, (from + to) / 2, (near + far) / 2), xz_left(wall->along),
                       (to - from) / 2, (far - near) / 2};
}

static void claim_wall(Arranger *arranger, const FloorWall *wall) {
    arranger_claim(arranger,
                   (FloorZone){ZONE_SOLID, wall_rect(wall, 0, wall->length, 0, wall->depth), 0});
    const FloorWall *next = &arranger->floor->walls.items[wall->next];
    if (xz_dot(xz_left(wall->along), next->along) < 0) { // a corner that juts into the room
        double depth = max_real(wall->depth, next->depth);
        arranger_claim(arranger, (FloorZone){ZONE_WAY, {wall->to, wall->along, depth, depth}, 0});
    }
    for (int i = 0; i < wall->opening_count; i++) {
        const WallOpening *opening = wall_opening(arranger->floor, wall, i);
        if (opening->kind == OPENING_BLIND) {
            continue;
        }
        bool window = opening->kind == OPENING_WINDOW;
        double aside = window ? 0 : 0.12, reach = window ? WINDOW_REACH : DOOR_REACH;
        FloorRect before = wall_rect(wall, opening->from - aside, opening->to + aside, wall->depth,
                                     wall->depth + reach);
        arranger_claim(
            arranger, window ? (FloorZone){ZONE_WINDOW, before, max_real(opening->sill + 0.3, 0.95)}
                             : (FloorZone){ZONE_WAY, before, 0});
    }
}

static void claim_stairs(Arranger *arranger, const FloorStairs *stairs) {
    double half = stairs->width / 2, flights = (stairs->length - stairs->landing) / 2;
    double landing = (stairs->landing + DOOR_REACH) / 2;
    arranger_claim(arranger, (FloorZone){ZONE_SOLID,
                                         {stairs_place(stairs, stairs->landing + flights, half),
                                          stairs->in, half, flights},
                                         0});
    arranger_claim(arranger, (FloorZone){ZONE_WAY,
                                         {stairs_place(stairs, stairs->landing - landing, half),
                                          stairs->in, half, landing},
                                         0});
}

static FloorRect room_extent(const FloorWall *walls, int count, PointXZ direction) {
    FloorRect axes = {.front = direction};
    PointXZ low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        PointXZ corner = floor_rect_own(&axes, walls[i].from);
        low = xz_min(low, corner);
        high = xz_max(high, corner);
    }
    return (FloorRect){floor_rect_point(&axes, (low.x + high.x) / 2, (low.z + high.z) / 2),
                       axes.front, (high.x - low.x) / 2, (high.z - low.z) / 2};
}

void arranger_enter(Arranger *arranger, int room) {
    const Floor *floor = arranger->floor;
    arranger->room = room;
    arranger->ceiling = floor->ceiling;
    arranger->random = arranger->furnishing->roles.items[room].seed;
    arranger->zones.count = 0;
    int count;
    const FloorWall *walls = arranger_walls(arranger, &count);
    arranger->last = arranger->extent = room_extent(walls, count, room_direction(floor, room));
    for (int i = 0; i < count; i++) {
        claim_wall(arranger, &walls[i]);
    }
    for (size_t i = 0; i < floor->stairs.count; i++) {
        if (floor->stairs.items[i].room == room) {
            claim_stairs(arranger, &floor->stairs.items[i]);
        }
    }
}

void arranger_free(Arranger *arranger) {
    array_free(&arranger->zones);
    array_free(&arranger->near);
}

// Whether it meets one of the zones, given as bits by kind, in which nothing so high may be. Places
// are tried side by side, so the zone that was last in the way is asked first.
static bool trespasses(Arranger *arranger, const FloorRect *rect, double top, unsigned kinds) {
    size_t count = arranger->zones.count, at = arranger->obstacle;
    for (size_t i = 0; i < count; i++, at++) {
        at = at < count ? at : 0;
        const FloorZone *zone = &arranger->zones.items[at];
        if (kinds >> zone->kind & 1 && top > zone->free_below &&
            floor_rects_meet(rect, &zone->rect, TOUCHING)) {
            arranger->obstacle = at;
            return true;
        }
    }
    return false;
}

bool arranger_encloses(const Arranger *arranger, const FloorRect *rect) {
    int count;
    const FloorWall *walls = arranger_walls(arranger, &count);
    for (const FloorWall *wall = walls; wall < walls + count; wall++) {
        FloorRect solid = wall_rect(wall, -wall->depth, wall->length + wall->depth, 0, wall->depth);
        if (floor_rects_meet(rect, &solid, TOUCHING)) {
            return false;
        }
    }
    return room_contains(arranger->floor, arranger->room, rect->middle);
}

bool arranger_has_space(Arranger *arranger, const FloorRect *rect, double top) {
    return top <= arranger->ceiling + 0.005 && !trespasses(arranger, rect, top, ~0U) &&
           room_contains(arranger->floor, arranger->room, rect->middle);
}

// Ways are kept for the walker, and for wider bodies so that they need no aim.
static bool leaves_ways_open(Arranger *arranger, const FloorRect *rect) {
    static const double RADII[] = {BODY, 0.29, 0.25};
    arranger->near.count = 0;
    for (size_t i = 0; i < arranger->zones.count; i++) {
        const FloorZone *zone = &arranger->zones.items[i];
        if (zone->kind == ZONE_SOLID && floor_rects_meet(rect, &zone->rect, 3 * BODY)) {
            arranger->failed |= !array_push(&arranger->near, zone->rect);
        }
    }
    bool open = true;
    for (size_t i = 0; open && i < COUNT_OF(RADII); i++) {
        open = floor_rect_leaves_ways(rect, arranger->near.items, arranger->near.count, RADII[i]);
    }
    return open;
}

FloorRect furniture_rect(FurnitureKind kind, PointXZ middle, PointXZ front) {
    return (FloorRect){middle, front, FURNITURE[kind].width / 200.0, FURNITURE[kind].depth / 200.0};
}

static void set_tint(Furniture *piece, uint32_t rgb) {
    for (int i = 0; i < 3; i++) {
        piece->tint[i] = rgb >> (16 - 8 * i) & 0xFF;
    }
}

Furniture *arranger_add(Arranger *arranger, FurnitureKind kind, FloorRect place, double bottom) {
    Furniture piece = {kind,
                       place,
                       bottom,
                       bottom + FURNITURE[kind].height / 100.0,
                       .room = arranger->room,
                       .beyond = NO_ROOM};
    set_tint(&piece, arranger->colours[0]);
    arranger->failed |= !array_push(&arranger->furnishing->pieces, piece);
    arranger->discarded = piece;
    return arranger->failed
               ? &arranger->discarded
               : &arranger->furnishing->pieces.items[arranger->furnishing->pieces.count - 1];
}

static FloorRect member_rect(const FloorRect *group, const GroupMember *member) {
    PointXZ front = group->front;
    for (Turn turn = TURN_FRONT; turn < member->turn; turn++) {
        front = xz_left(front);
    }
    return furniture_rect(
        member->kind,
        floor_rect_point(group, member->x / 100.0, member->z / 100.0 - group->half_depth), front);
}

static bool member_fits(Arranger *arranger, const FloorRect *group, const GroupMember *member) {
    FloorRect rect = member_rect(group, member);
    double top = (member->y + FURNITURE[member->kind].height) / 100.0;
    bool stretches = member->kind == FURNITURE_LIFT || member->kind == FURNITURE_PILLAR ||
                     member->kind == FURNITURE_ALTAR;
    return (stretches || top <= arranger->ceiling) &&
           !trespasses(arranger, &rect, top, 1U << ZONE_WINDOW | 1U << ZONE_HUNG);
}

static bool is_optional(const GroupMember *member) {
    return FURNITURE[member->kind].mount == MOUNT_WALL && member->y > 0;
}

static FloorRect group_rect(const FurnitureGroup *group, PointXZ middle, PointXZ front) {
    return (FloorRect){middle, front, group->width / 200.0, group->depth / 200.0};
}

static FloorRect access_rect(const FurnitureGroup *group, const FloorRect *rect) {
    double half = group->access / 200.0;
    return (FloorRect){floor_rect_point(rect, 0, rect->half_depth + half), rect->front,
                       rect->half_width, half};
}

static bool group_fits(Arranger *arranger, const FurnitureGroup *group, const FloorRect *rect) {
    FloorRect access = access_rect(group, rect);
    if (!arranger_has_space(arranger, rect, 0.1) ||
        (group->access > 0 && trespasses(arranger, &access, 0.1, 1U << ZONE_SOLID))) {
        return false;
    }
    for (int i = 0; i < group->count; i++) {
        const GroupMember *member = &group->members[i];
        if ((i == 0 || !is_optional(member)) && !member_fits(arranger, rect, member)) {
            return false;
        }
    }
    return leaves_ways_open(arranger, rect);
}

void arranger_claim_group(Arranger *arranger, const FurnitureGroup *group, const FloorRect *rect) {
    if (!is_optional(group->members)) {
        arranger_claim(arranger, (FloorZone){ZONE_SOLID, *rect, 0});
    }
    if (group->access > 0) {
        arranger_claim(arranger, (FloorZone){ZONE_WAY, access_rect(group, rect), 0});
    }
}

static void place_group(Arranger *arranger, const FurnitureGroup *group, const FloorRect *rect) {
    for (const GroupMember *member = group->members; member < group->members + group->count;
         member++) {
        if (!is_optional(member) || member_fits(arranger, rect, member)) {
            Furniture *piece =
                arranger_add(arranger, member->kind, member_rect(rect, member), member->y / 100.0);
            set_tint(piece, arranger->colours[member->accented]);
            if (is_optional(member)) {
                arranger_claim(arranger, (FloorZone){ZONE_HUNG, piece->place, piece->bottom});
            }
        }
    }
    arranger_claim_group(arranger, group, rect);
    arranger->last = *rect;
}

bool arrange_at(Arranger *arranger, const FurnitureGroup *group, PointXZ middle, PointXZ front) {
    FloorRect rect = group_rect(group, middle, front);
    bool fits = !arranger->failed && group_fits(arranger, group, &rect);
    if (fits) {
        place_group(arranger, group, &rect);
    }
    return fits;
}

// The best place so far: the one that costs least.
typedef struct SitingSearch {
    Arranger *arranger;
    const FurnitureGroup *group;
    FloorRect best;
    double cost;
} SitingSearch;

// Ornaments look wrong in a row.
static bool crowds_its_like(const Arranger *arranger, FurnitureKind kind, PointXZ middle) {
    static const double APART = 2.6;
    bool ornament = kind == FURNITURE_PLANT || kind == FURNITURE_PICTURE || kind == FURNITURE_CHEST;
    const Furniture *pieces = arranger->furnishing->pieces.items;
    for (size_t i = arranger->furnishing->pieces.count;
         ornament && i > 0 && pieces[i - 1].room == arranger->room; i--) {
        PointXZ way = xz_sub(pieces[i - 1].place.middle, middle);
        if (pieces[i - 1].kind == kind && xz_dot(way, way) < APART * APART) {
            return true;
        }
    }
    return false;
}

static void consider(SitingSearch *search, PointXZ middle, PointXZ front, double cost) {
    FloorRect rect = group_rect(search->group, middle, front);
    if (cost < search->cost &&
        !crowds_its_like(search->arranger, search->group->members->kind, middle) &&
        group_fits(search->arranger, search->group, &rect)) {
        search->best = rect;
        search->cost = cost;
    }
}

static double distance_to_window(const Floor *floor, const FloorWall *wall, double along) {
    double least = 10;
    for (int i = 0; i < wall->opening_count; i++) {
        const WallOpening *opening = wall_opening(floor, wall, i);
        if (opening->kind == OPENING_WINDOW) {
            least = min_real(least, fabs((opening->from + opening->to) / 2 - along));
        }
    }
    return least;
}

static double cost_at_wall(const Arranger *arranger, Siting siting, const FloorWall *wall,
                           double along, PointXZ middle) {
    PointXZ from_last = floor_rect_own(&arranger->last, middle);
    double agreement = xz_dot(arranger->last.front, xz_left(wall->along));
    switch (siting) {
    case SITING_CORNER:
        return min_real(along, wall->length - along);
    case SITING_WINDOW:
        return distance_to_window(arranger->floor, wall, along);
    case SITING_BESIDE:
        return xz_length(from_last) + (1 - agreement) / 2;
    case SITING_OPPOSITE:
        return agreement < -0.7 ? fabs(from_last.x) : INFINITY;
    default:
        return fabs(along - wall->length / 2) / 2;
    }
}

static void search_walls(SitingSearch *search, Siting siting) {
    Arranger *arranger = search->arranger;
    double out = OFF_THE_WALL + search->group->depth / 200.0;
    double margin = WALL_CM / 100.0 + OFF_THE_WALL + search->group->width / 200.0;
    int count;
    const FloorWall *walls = arranger_walls(arranger, &count);
    for (const FloorWall *wall = walls; wall < walls + count; wall++) {
        arranger->random = mix(arranger->random, 0);
        double whim = siting < SITING_BESIDE ? pick(arranger->random, 0, 100) / 100.0 : 0;
        double span = wall->length - 2 * margin;
        double stride =
            siting == SITING_BESIDE ? SEARCH_STEP : max_real(SEARCH_STEP, span / MOST_WALL_STEPS);
        // The last step is cut short, to reach the corner.
        for (int step = 0; span >= 0 && (step - 1) * stride < span; step++) {
            double along = margin + min_real(step * stride, span);
            PointXZ middle = wall_point(wall, along, wall->depth + out);
            consider(search, middle, xz_left(wall->along),
                     whim + cost_at_wall(arranger, siting, wall, along, middle));
        }
    }
}

// As far from all else as can be.
static void search_open_floor(SitingSearch *search) {
    const Arranger *arranger = search->arranger;
    const FloorRect *extent = &arranger->extent;
    PointXZ front = xz_left(extent->front);
    double least = min_int(search->group->width, search->group->depth) / 200.0 + BODY;
    int across = clamp_int((int)(extent->half_width * 2), 1, MOST_OPEN_STEPS / 2);
    int along = clamp_int((int)(extent->half_depth * 2), 1, MOST_OPEN_STEPS / 2);
    for (int x = 1 - across; x < across; x++) {
        for (int z = 1 - along; z < along; z++) {
            PointXZ middle = floor_rect_point(extent, extent->half_width * x / across,
                                              extent->half_depth * z / along);
            double clear = INFINITY;
            for (size_t i = 0; i < arranger->zones.count && clear > least; i++) {
                const FloorZone *zone = &arranger->zones.items[i];
                clear = zone->kind == ZONE_SOLID
                            ? min_real(clear, floor_rect_distance(&zone->rect, middle))
                            : clear;
            }
            if (clear > least) {
                consider(search, middle, front, -clear + 0.001 * abs(z));
            }
        }
    }
}

// Rows run across the room and look along it. An aisle parts each group from the next.
static bool arrange_rows(Arranger *arranger, const FurnitureGroup *group) {
    static const double AISLE = 1.1, MARGIN = 1.05;
    const FloorRect extent = arranger->extent;
    PointXZ gap = {AISLE, group->access / 100.0 + 0.05};
    PointXZ pitch = {group->width / 100.0 + gap.x, group->depth / 100.0 + gap.z};
    double crowding =
        sqrt(4 * extent.half_width * extent.half_depth / (pitch.x * pitch.z * MOST_GROUPS_IN_ROWS));
    pitch = xz_step((PointXZ){0, 0}, pitch, max_real(crowding, 1));
    int columns = (int)((2 * (extent.half_width - MARGIN) + gap.x) / pitch.x);
    int rows = (int)((2 * (extent.half_depth - MARGIN) + gap.z) / pitch.z), placed = 0;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            PointXZ middle = floor_rect_point(&extent, (column - (columns - 1) / 2.0) * pitch.x,
                                              (row - (rows - 1) / 2.0) * pitch.z);
            placed += arrange_at(arranger, group, middle, extent.front);
        }
    }
    return placed > 0;
}

bool arrange(Arranger *arranger, const FurnitureGroup *group, Siting siting) {
    if (siting == SITING_ROWS) {
        return arrange_rows(arranger, group);
    }
    SitingSearch search = {arranger, group, .cost = INFINITY};
    if (siting == SITING_OPEN) {
        search_open_floor(&search);
    } else {
        search_walls(&search, siting);
    }
    if (search.cost < INFINITY) {
        place_group(arranger, group, &search.best);
    }
    return search.cost < INFINITY;
}
