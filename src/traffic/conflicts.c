#include "traffic/conflicts.h"

// What is swept between two waypoints: all within `radius` of the line.
typedef struct Swath {
    size_t route;
    const Waypoint *from;
    double radius;
    PointXZ low, high;
    int band; // it is listed in each band of z that it touches
} Swath;

typedef ARRAY(Swath) SwathList;

enum { BAND_METRES = 24 };

static int band_of(double z) {
    return (int)floor(z / BAND_METRES);
}

static bool add_swath(SwathList *swaths, const Route *route, size_t index, const Waypoint *from) {
    double radius =
        course_sweep(&route->course, from[0].metres, from[1].metres, route_largest(route));
    Vec3 a = from[0].at, b = from[1].at;
    Swath swath = {index,
                   from,
                   radius,
                   {min_real(a.x, b.x) - radius, min_real(a.z, b.z) - radius},
                   {max_real(a.x, b.x) + radius, max_real(a.z, b.z) + radius},
                   0};
    bool shows = max_real(a.y, b.y) > UNDERGROUND;
    for (swath.band = band_of(swath.low.z); shows && swath.band <= band_of(swath.high.z);
         swath.band++) {
        if (!array_push(swaths, swath)) {
            return false;
        }
    }
    return true;
}

static int by_band_and_x(const void *a, const void *b) {
    const Swath *first = a, *second = b;
    return first->band != second->band
               ? first->band - second->band
               : (first->low.x > second->low.x) - (first->low.x < second->low.x);
}

// The metres of one swath's line that are near enough to the other's to touch. It errs towards
// more, by taking the other's ends for square.
static bool touching_part(const Swath *own, const Swath *other, double metres[2]) {
    double reach = own->radius + other->radius, shares[2] = {0, 1};
    Vec3 origin = other->from[0].at, line = vec3_sub(other->from[1].at, origin);
    double length = other->from[1].metres - other->from[0].metres;
    double x = line.x / length, z = line.z / length;
    Vec3 a = vec3_sub(own->from[0].at, origin), b = vec3_sub(own->from[1].at, origin);
    keep_between(a.x * x + a.z * z, b.x * x + b.z * z, -reach, length + reach, shares);
    keep_between(a.z * x - a.x * z, b.z * x - b.x * z, -reach, reach, shares);
    for (int end = 0; end < 2; end++) {
        metres[end] = lerp(own->from[0].metres, own->from[1].metres, shares[end]);
    }
    return shares[0] <= shares[1];
}

// Vehicles that follow each other are kept apart by that, even as they turn round.
static bool are_in_line(const Route *route, const Swath *a, const Swath *b) {
    double lap = course_lap(&route->course)->metres;
    double apart = min_real(fabs(a->from[0].metres - b->from[1].metres),
                            fabs(b->from[0].metres - a->from[1].metres));
    double round_the_start = lap - max_real(a->from[1].metres, b->from[1].metres) +
                             min_real(a->from[0].metres, b->from[0].metres);
    return min_real(apart, round_the_start) < 3 * VEHICLE_SIZES[route_largest(route)].length + 20;
}

static bool runs_along_x(const Swath *swath) {
    Vec3 line = vec3_sub(swath->from[1].at, swath->from[0].at);
    return fabs(line.x) > fabs(line.z);
}

// Traffic along x has one half of the cycle and traffic along z the other, a little later from one
// junction to the next.
static double green_for(const Swath *swath) {
    static const double WAVE_SPEED = 80;
    Vec3 at = swath->from[0].at;
    return (at.x + at.z) / WAVE_SPEED + (runs_along_x(swath) ? 0 : TRAFFIC_CYCLE / 2);
}

static Conflict conflict_on(const RouteList *routes, const Swath *swath, const double metres[2],
                            bool signalled) {
    const Route *route = &routes->items[swath->route];
    double length = VEHICLE_SIZES[route_largest(route)].length;
    return (Conflict){swath->route,
                      NO_RIVAL,
                      course_seconds(&route->course, metres[0]),
                      course_seconds(&route->course, metres[1] + length),
                      signalled,
                      green_for(swath),
                      0};
}

static bool is_much_like(const Conflict *a, const Conflict *b) {
    static const double LONGEST = 3.2; // seconds; a longer one would be held for longer than needed
    return a->route == b->route && a->signalled == b->signalled &&
           max_real(a->to, b->to) - min_real(a->from, b->from) < LONGEST;
}

static void widen(Conflict *conflict, const Conflict *to_hold) {
    conflict->from = min_real(conflict->from, to_hold->from);
    conflict->to = max_real(conflict->to, to_hold->to);
}

// Two curves have hundreds of swaths that touch. They come close together, and are merged.
static bool add_pair(ConflictList *conflicts, Conflict a, Conflict b) {
    enum { RECENT = 24 };
    size_t count = conflicts->count;
    for (size_t i = count; i-- > 0 && i + RECENT >= count;) {
        Conflict *known = &conflicts->items[i];
        if (known->rival != NO_RIVAL && is_much_like(known, &a) &&
            is_much_like(&conflicts->items[known->rival], &b)) {
            widen(known, &a);
            widen(&conflicts->items[known->rival], &b);
            return true;
        }
    }
    a.rival = count + 1;
    b.rival = count;
    return array_push(conflicts, a) && array_push(conflicts, b);
}

static bool pass_at_two_levels(const Swath *a, const Swath *b) {
    static const double HEADROOM = 3.5;
    double a0 = a->from[0].at.y, a1 = a->from[1].at.y, b0 = b->from[0].at.y, b1 = b->from[1].at.y;
    return max_real(min_real(a0, a1) - max_real(b0, b1), min_real(b0, b1) - max_real(a0, a1)) >
           HEADROOM;
}

static bool compare_swaths(ConflictList *conflicts, const RouteList *routes, const Swath *a,
                           const Swath *b) {
    static const double STRAIGHT = 2; // the radius of a swath that hardly bends
    double on_a[2], on_b[2];
    if (pass_at_two_levels(a, b) || a->high.z < b->low.z || b->high.z < a->low.z ||
        band_of(max_real(a->low.z, b->low.z)) != a->band ||
        (a->route == b->route && are_in_line(&routes->items[a->route], a, b)) ||
        !touching_part(a, b, on_a) || !touching_part(b, a, on_b)) {
        return true;
    }
    bool signalled =
        runs_along_x(a) != runs_along_x(b) && max_real(a->radius, b->radius) < STRAIGHT;
    return add_pair(conflicts, conflict_on(routes, a, on_a, signalled),
                    conflict_on(routes, b, on_b, signalled));
}

static bool add_route(ConflictList *conflicts, SwathList *swaths, const RouteList *routes,
                      size_t index) {
    const Route *route = &routes->items[index];
    bool was_slow = false;
    for (const Waypoint *from = route->course.items; from < course_lap(&route->course); from++) {
        Conflict bend = {index, NO_RIVAL, from[0].seconds, from[1].seconds, false, 0, 0};
        bool slow = from[1].metres - from[0].metres < QUEUE_SPEED * (bend.to - bend.from);
        if (slow && was_slow) {
            conflicts->items[conflicts->count - 1].to = bend.to;
        }
        if (!add_swath(swaths, route, index, from) ||
            (slow && !was_slow && !array_push(conflicts, bend))) {
            return false;
        }
        was_slow = slow;
    }
    // Even a ring that meets nothing needs a halt, to make its lap a whole number of cycles.
    return array_push(conflicts, (Conflict){.route = index, .rival = NO_RIVAL});
}

bool conflicts_find(ConflictList *conflicts, const RouteList *routes) {
    SwathList swaths = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < routes->count; i++) {
        ok = add_route(conflicts, &swaths, routes, i);
    }
    if (ok && swaths.count > 0) {
        qsort(swaths.items, swaths.count, sizeof(Swath), by_band_and_x);
    }
    for (size_t i = 0; ok && i < swaths.count; i++) {
        const Swath *a = &swaths.items[i], *end = swaths.items + swaths.count;
        for (const Swath *b = a + 1; ok && b < end && b->band == a->band && b->low.x <= a->high.x;
             b++) {
            ok = compare_swaths(conflicts, routes, a, b);
        }
    }
    array_free(&swaths);
    return ok;
}
