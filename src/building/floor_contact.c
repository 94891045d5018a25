// What rays and bodies meet on a floor.
#include "building/floor.h"

#include "kit/units.h"

static PointXZ ground_point(Vec3 point) {
    return (PointXZ){point.x, point.z};
}

// A point as its distance along a wall (x) and before its line (z).
static PointXZ seen_from(const FloorWall *wall, PointXZ point) {
    PointXZ offset = xz_sub(point, wall->from);
    return (PointXZ){xz_dot(offset, wall->along), xz_dot(offset, xz_left(wall->along))};
}

// Where a ray passes through the wall's line between its ends.
static double line_distance(const FloorWall *wall, PointXZ from, PointXZ step) {
    PointXZ a = xz_sub(wall->from, from), b = xz_sub(wall->to, from);
    double a_side = xz_dot(xz_left(step), a), b_side = xz_dot(xz_left(step), b);
    if ((a_side > 0) == (b_side > 0)) {
        return INFINITY;
    }
    return xz_dot(xz_step(a, xz_sub(b, a), a_side / (a_side - b_side)), step) / xz_dot(step, step);
}

double floor_solid_distance(const Floor *floor, Vec3 origin, Vec3 direction) {
    double within[2] = {0, INFINITY};
    keep_between(origin.y, origin.y + direction.y, floor->level, floor->level + floor->height,
                 within);
    PointXZ from = ground_point(origin), step = ground_point(direction);
    if (within[0] > within[1]) {
        return INFINITY;
    }
    double nearest = floor_encloses(floor, xz_step(from, step, within[0])) ? within[0] : INFINITY;
    for (size_t i = 0; i < floor->walls.count && nearest > within[0]; i++) {
        double distance = line_distance(&floor->walls.items[i], from, step);
        nearest = distance >= within[0] ? min_real(nearest, distance) : nearest;
    }
    return nearest <= within[1] ? nearest : INFINITY;
}

static bool is_way_through(const WallOpening *opening) {
    return opening->kind == OPENING_DOOR || opening->kind == OPENING_GAP;
}

static bool wall_stops(const Floor *floor, const FloorWall *wall, Vec3 point) {
    double along = seen_from(wall, ground_point(point)).x, above = point.y - floor->level;
    for (int i = 0; i < wall->opening_count; i++) {
        const WallOpening *opening = wall_opening(floor, wall, i);
        if (is_way_through(opening) && opening->from <= along && along <= opening->to &&
            opening->sill <= above && above <= opening->head) {
            return false;
        }
    }
    return above >= -floor->footing && above < floor->height;
}

static double slab_distance(const Floor *floor, Vec3 origin, Vec3 direction, bool top) {
    double distance = (floor->level + (top ? floor->height : 0) - origin.y) / direction.y;
    if (direction.y == 0 || distance < 0) {
        return INFINITY;
    }
    PointXZ point = xz_step(ground_point(origin), ground_point(direction), distance);
    const FloorStairs *stairs = floor_stairs_at(floor, point, 0);
    bool well = stairs && (top ? stairs->up : stairs->down || stairs->rise < 0);
    return !well && floor_encloses(floor, point) ? distance : INFINITY;
}

double floor_barrier_distance(const Floor *floor, Vec3 origin, Vec3 direction, bool covered) {
    double nearest = min_real(slab_distance(floor, origin, direction, false),
                              covered ? slab_distance(floor, origin, direction, true) : INFINITY);
    for (size_t i = 0; i < floor->walls.count; i++) {
        const FloorWall *wall = &floor->walls.items[i];
        double distance = line_distance(wall, ground_point(origin), ground_point(direction));
        if (distance >= 0 && distance < nearest &&
            wall_stops(floor, wall, vec3_add(origin, vec3_scale(direction, distance)))) {
            nearest = distance;
        }
    }
    return nearest;
}

// Out of the stretch of a wall between two places along it. `at` is as seen_from gives it.
static bool push_from_stretch(const FloorWall *wall, double from, double to, double radius,
                              PointXZ *at) {
    PointXZ nearest = {clamp_real(at->x, from, to), clamp_real(at->z, 0, wall->depth)};
    PointXZ away = xz_sub(*at, nearest);
    if (from >= to || xz_length(away) > radius - 1e-6) {
        return false;
    }
    bool inwards = wall->room != NO_ROOM || !wall->external;
    *at = xz_length(away) > 0 ? xz_step(nearest, xz_unit(away), radius)
                              : (PointXZ){at->x, inwards ? wall->depth + radius : -radius};
    return true;
}

static bool push_from_wall(const Floor *floor, const FloorWall *wall, const Body *body,
                           Vec3 *feet) {
    PointXZ at = seen_from(wall, ground_point(*feet));
    double above = feet->y - floor->level;
    if (at.z < -body->radius || at.z > wall->depth + body->radius || at.x < -body->radius ||
        at.x > wall->length + body->radius || above + body->step >= wall->height) {
        return false;
    }
    bool pushed = false;
    double from = 0;
    for (int i = 0; i < wall->opening_count; i++) {
        const WallOpening *opening = wall_opening(floor, wall, i);
        if (is_way_through(opening) && above + body->step >= opening->sill &&
            above + body->stoop <= opening->head) {
            pushed |= push_from_stretch(wall, from, opening->from, body->radius, &at);
            from = opening->to;
        }
    }
    pushed |= push_from_stretch(wall, from, wall->length, body->radius, &at);
    if (pushed) {
        PointXZ moved = wall_point(wall, at.x, at.z);
        *feet = (Vec3){moved.x, feet->y, moved.z};
    }
    return pushed;
}

bool floor_push_out(const Floor *floor, const Body *body, Vec3 *feet) {
    bool pushed = false;
    for (size_t i = 0;
         feet->y + body->height > floor->level - floor->footing && i < floor->walls.count; i++) {
        pushed |= push_from_wall(floor, &floor->walls.items[i], body, feet);
    }
    return pushed;
}

// `headroom` is how much the body needs under what it cannot step onto.
static void feel_surface(double height, double thickness, const Body *body, Vec3 feet,
                         double headroom, Underfoot *footing) {
    if (height <= feet.y + body->step) {
        footing->height = max_real(footing->height, height);
    } else if (height - thickness < feet.y + headroom) {
        footing->blocked = true;
    }
}

static void feel_point(const Floor *floor, const Body *body, Vec3 feet, PointXZ point,
                       double headroom, Underfoot *footing) {
    const double slab = SLAB_CM / 100.0;
    if (floor_room_at(floor, point) == NO_ROOM) {
        return;
    }
    const FloorStairs *stairs = floor_stairs_at(floor, point, 0);
    double climbed = stairs ? stairs_surface(stairs, point) : 0;
    if (!stairs || climbed <= 0) {
        feel_surface(floor->level + climbed, slab + floor->footing, body, feet, headroom, footing);
    } else if (stairs->up) {
        feel_surface(floor->level + climbed, slab, body, feet, headroom, footing);
        return;
    }
    feel_surface(floor->level + floor->height, slab, body, feet, headroom, footing);
}

// It stands on a square, which turns with any stairs so that it fits their flights.
void floor_feel(const Floor *floor, const Body *body, Vec3 feet, Underfoot *footing) {
    PointXZ middle = ground_point(feet);
    const FloorStairs *stairs = floor_stairs_at(floor, middle, 2 * body->radius);
    PointXZ axis = stairs ? stairs->in : (PointXZ){1, 0};
    double half = 0.7 * body->radius;
    bool beside_well = stairs && (stairs->down || stairs->rise < 0) &&
                       !floor_stairs_at(floor, middle, 0) && fabs(feet.y - floor->level) < 0.05;
    feel_point(floor, body, feet, middle, body->height - 0.1, footing);
    for (int i = 0; i < 4; i++) {
        PointXZ corner = xz_step(xz_step(middle, axis, i % 2 ? half : -half), xz_left(axis),
                                 i / 2 ? half : -half);
        feel_point(floor, body, feet, corner, body->stoop, footing);
        footing->blocked |= beside_well && floor_stairs_at(floor, corner, 0) == stairs &&
                            stairs_surface(stairs, corner) != 0; // a railing is there
    }
}
