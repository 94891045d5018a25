#include "building/floor.h"

#include "kit/units.h"

void floor_free(Floor *floor) {
    array_free(&floor->rooms);
    array_free(&floor->walls);
    array_free(&floor->openings);
    array_free(&floor->stairs);
}

void floor_clear(Floor *floor, int storey, double level, double height) {
    floor->storey = storey;
    floor->level = level;
    floor->height = height;
    floor->ceiling = height - SLAB_CM / 100.0;
    floor->footing = 0;
    floor->rooms.count = floor->walls.count = floor->openings.count = floor->stairs.count = 0;
}

bool floor_add_wall(Floor *floor, FloorWall wall) {
    PointXZ step = xz_sub(wall.to, wall.from);
    wall.along = xz_unit(step);
    wall.start = 0;
    wall.end = wall.length = xz_length(step);
    wall.room = NO_ROOM;
    wall.next = (int)floor->walls.count;
    wall.first_opening = (int)floor->openings.count;
    wall.opening_count = 0;
    return array_push(&floor->walls, wall);
}

bool floor_add_opening(Floor *floor, WallOpening opening) {
    bool added = array_push(&floor->openings, opening);
    floor->walls.items[floor->walls.count - 1].opening_count += added;
    return added;
}

Mitre wall_mitre(const FloorWall *wall, double depth, const FloorWall *next, double next_depth) {
    double cos = xz_dot(wall->along, next->along), sin = xz_dot(xz_left(wall->along), next->along);
    if (fabs(sin) < 1e-6) {
        return (Mitre){0, 0};
    }
    Mitre mitre = {(depth * cos - next_depth) / sin, (depth - next_depth * cos) / sin};
    // Into a sharp corner the lines may go as far as they must, but not out round one.
    bool sharp_corner = sin > 0 && cos < 0;
    return sharp_corner || fabs(mitre.past_end) < 0.5 ? mitre : (Mitre){0, 0};
}

void floor_end_ring(Floor *floor, size_t first_wall) {
    for (size_t i = first_wall; i < floor->walls.count; i++) {
        FloorWall *wall = &floor->walls.items[i];
        wall->next = (int)(i + 1 < floor->walls.count ? i + 1 : first_wall);
        FloorWall *next = &floor->walls.items[wall->next];
        Mitre mitre = wall_mitre(wall, wall->depth, next, next->depth);
        wall->end = wall->length + mitre.past_end;
        next->start = mitre.past_start;
    }
}

// The middle of its bounds will do for most rooms. Others try a few places before each wall.
static PointXZ find_middle(const Floor *floor, int index) {
    enum { MOST_WALLS = 12 };
    static const double ROOMY = 0.8, DEPTHS[] = {1.5, 0.75};
    const FloorRoom *room = &floor->rooms.items[index];
    PointXZ best = xz_step(room->low, xz_sub(room->high, room->low), 0.5);
    double most = room_contains(floor, index, best) && !floor_stairs_at(floor, best, 0.3)
                      ? room_clearance(floor, index, best)
                      : -1;
    for (int i = 0; most < ROOMY && i < room->wall_count; i += 1 + room->wall_count / MOST_WALLS) {
        const FloorWall *wall = &floor->walls.items[room->first_wall + i];
        for (size_t n = 0; n < COUNT_OF(DEPTHS); n++) {
            PointXZ point = wall_point(wall, wall->length / 2, DEPTHS[n]);
            double clearance = room_clearance(floor, index, point);
            if (clearance > most && room_contains(floor, index, point) &&
                !floor_stairs_at(floor, point, 0.3)) {
                most = clearance;
                best = point;
            }
        }
    }
    const FloorStairs *stairs = floor_stairs_at(floor, best, 0.3);
    return stairs ? stairs_place(stairs, 0.6 * stairs->landing, stairs->width / 2) : best;
}

bool floor_end_room(Floor *floor, size_t first_wall, RoomKind kind) {
    FloorRoom room = {(int)first_wall, (int)(floor->walls.count - first_wall),
                      .low = {INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY}, .kind = kind};
    for (size_t i = first_wall; i < floor->walls.count; i++) {
        FloorWall *wall = &floor->walls.items[i];
        wall->room = (int)floor->rooms.count;
        room.area += xz_dot(xz_left(wall->from), wall->to) / 2;
        room.low = xz_min(room.low, wall->from);
        room.high = xz_max(room.high, wall->from);
    }
    return array_push(&floor->rooms, room);
}

static bool stairs_pass(const FloorStairs *stairs, const FloorWall *wall,
                        const WallOpening *window) {
    static const double REACH = 0.3;
    PointXZ from = place_on_stairs(stairs, wall_point(wall, window->from, wall->depth));
    PointXZ to = place_on_stairs(stairs, wall_point(wall, window->to, wall->depth));
    double shares[2] = {0, 1};
    keep_between(from.x, to.x, stairs->landing, stairs->length + REACH, shares);
    keep_between(from.z, to.z, -REACH, stairs->width + REACH, shares);
    return stairs->up && stairs->room == wall->room && shares[0] < shares[1];
}

void floor_finish(Floor *floor) {
    for (size_t n = 0; n < floor->stairs.count; n++) {
        FloorStairs *stairs = &floor->stairs.items[n];
        stairs->room =
            floor_room_at(floor, stairs_place(stairs, stairs->landing, stairs->width / 2));
        for (size_t w = 0; w < floor->walls.count; w++) {
            const FloorWall *wall = &floor->walls.items[w];
            for (int i = 0; wall->room == stairs->room && i < wall->opening_count; i++) {
                WallOpening *opening = &floor->openings.items[wall->first_opening + i];
                if (opening->kind == OPENING_WINDOW && stairs_pass(stairs, wall, opening)) {
                    opening->kind = OPENING_BLIND;
                }
            }
        }
    }
    for (size_t i = 0; i < floor->rooms.count; i++) {
        floor->rooms.items[i].middle = find_middle(floor, (int)i);
    }
}

const FloorStairs *floor_stairs_at(const Floor *floor, PointXZ point, double reach) {
    for (size_t i = 0; i < floor->stairs.count; i++) {
        const FloorStairs *stairs = &floor->stairs.items[i];
        PointXZ at = place_on_stairs(stairs, point);
        if (at.x >= -reach && at.x < stairs->length + reach && at.z >= -reach &&
            at.z < stairs->width + reach) {
            return stairs;
        }
    }
    return NULL;
}

double stairs_surface(const FloorStairs *stairs, PointXZ point) {
    PointXZ at = place_on_stairs(stairs, point);
    double share = clamp_real((at.x - stairs->landing) / stairs->run, 0, 1);
    if (share == 0 || stairs->rise < 0) {
        return share * stairs->rise;
    }
    return stairs->rise * (at.z >= stairs->width / 2 ? share / 2 : 1 - share / 2);
}

static bool wall_crosses_ray(const FloorWall *wall, PointXZ point) {
    return edge_crosses_ray(wall->from.x - point.x, wall->from.z - point.z, wall->to.x - point.x,
                            wall->to.z - point.z);
}

bool room_contains(const Floor *floor, int room, PointXZ point) {
    const FloorRoom *own = &floor->rooms.items[room];
    if (point.x < own->low.x || point.x > own->high.x || point.z < own->low.z ||
        point.z > own->high.z) {
        return false;
    }
    bool inside = false;
    for (int i = 0; i < own->wall_count; i++) {
        inside ^= wall_crosses_ray(&floor->walls.items[own->first_wall + i], point);
    }
    return inside;
}

int floor_room_at(const Floor *floor, PointXZ point) {
    for (int room = 0; room < (int)floor->rooms.count; room++) {
        if (room_contains(floor, room, point)) {
            return room;
        }
    }
    return NO_ROOM;
}

bool floor_encloses(const Floor *floor, PointXZ point) {
    bool inside = false;
    for (size_t i = 0; i < floor->walls.count; i++) {
        const FloorWall *wall = &floor->walls.items[i];
        inside ^= wall->external && wall_crosses_ray(wall, point);
    }
    return inside;
}

double room_clearance(const Floor *floor, int room, PointXZ point) {
    const FloorRoom *own = &floor->rooms.items[room];
    double least = INFINITY;
    for (int i = 0; i < own->wall_count; i++) {
        const FloorWall *wall = &floor->walls.items[own->first_wall + i];
        PointXZ nearest = nearest_on_segment(wall->from, wall->to, point);
        least = min_real(least, xz_length(xz_sub(point, nearest)) - wall->depth);
    }
    return least;
}

PointXZ room_direction(const Floor *floor, int room) {
    const FloorRoom *own = &floor->rooms.items[room];
    const FloorWall *walls = &floor->walls.items[own->first_wall], *longest = walls;
    for (int i = 1; i < own->wall_count; i++) {
        longest = walls[i].length > longest->length ? &walls[i] : longest;
    }
    return longest->along;
}
