#include "traffic/sector.h"

#include "base/hash.h"
#include "traffic/timetable.h"

static Range sector_span(int size, int cell) {
    int tiles = tiles_across(size), count = (tiles + SECTOR_TILES - 1) / SECTOR_TILES | 1;
    int index = ((cell / TILE_CELLS + 1) * count - 1) / tiles;
    return (Range){index * tiles / count * TILE_CELLS,
                   min_int((index + 1) * tiles / count * TILE_CELLS, size) - 1};
}

CellRect sector_around(const CityOptions *options, int x, int z) {
    Range across = sector_span(options->width, x), down = sector_span(options->depth, z);
    return (CellRect){across.min, down.min, across.max + 1 - across.min, down.max + 1 - down.min};
}

// Each kind cuts a corner in its own way.
static bool hits_building(const City *city, const Course *course, const Waypoint *from,
                          VehicleKind largest) {
    static const double STEP = 0.5, MARGIN = 0.3;
    double end = from[1].metres + VEHICLE_SIZES[largest].length;
    for (int n = 0; from->metres + n * STEP < end; n++) {
        for (VehicleKind kind = VEHICLE_HATCHBACK; kind <= largest; kind++) {
            VehiclePose pose = course_pose(course, from->metres + n * STEP, kind);
            if (city_obstructs(city, turned_rect_grown(vehicle_footprint(pose, kind), MARGIN))) {
                return true;
            }
        }
    }
    return false;
}

// The roads are clear of buildings, so only where vehicles swing out of their lanes is in doubt.
static bool is_clear(const City *city, const Course *course, VehicleKind largest) {
    static const double IN_LANE = 0.1, STRETCH = 12;
    const Waypoint *lap = course_lap(course);
    for (const Waypoint *from = course->items, *to; from < lap; from = to) {
        for (to = from + 1; to < lap && to[1].metres - from->metres < STRETCH;) {
            to++;
        }
        double sweep = course_sweep(course, from->metres, to->metres, largest);
        if (sweep < VEHICLE_SIZES[largest].width / 2 + IN_LANE) {
            continue;
        }
        Vec3 middle = course_point(course, (from->metres + to->metres) / 2);
        TurnedRect around =
            rect_around((PointXZ){middle.x, middle.z}, (to->metres - from->metres) / 2 + sweep);
        if (middle.y > -1 && city_obstructs(city, around) &&
            hits_building(city, course, (Waypoint[]){*from, *to}, largest)) {
            return false;
        }
    }
    return true;
}

// A bus needs a wide lane to take a corner round the kerb, and a wide road to turn round.
static bool suits_buses(const Course *course, const Lane *lanes, size_t count) {
    static const double LEAST_LANE = 2.9, WIDE_LANE = 3.2, BEND = 0.7, CORNER = 1.85,
                        MOST_ACROSS = 2.6;
    double length = VEHICLE_SIZES[VEHICLE_BUS].length;
    double narrowest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        narrowest = min_real(narrowest, lanes[i].width);
    }
    bool suits = narrowest >= LEAST_LANE;
    for (const Waypoint *at = course->items; suits && at < course_lap(course); at++) {
        double turn = course_bend(course, at->metres - 0.01, at->metres + length).heading;
        suits = turn < (narrowest >= WIDE_LANE ? CORNER : BEND) && turn > -MOST_ACROSS;
    }
    return suits;
}

static void describe_route(Route *route, const Lane *lanes, size_t count) {
    double ranks = 0, length = 0;
    for (size_t i = 0; i < count; i++) {
        ranks += lanes[i].rank * lanes[i].length;
        length += lanes[i].length;
    }
    route->rank = (int)lround(ranks / length);
    route->bounds = (Bounds){route->course.items->at, route->course.items->at};
    for (const Waypoint *point = route->course.items; point < course_lap(&route->course); point++) {
        route->bounds = bounds_union(&route->bounds, &(Bounds){point->at, point->at});
    }
}

static bool add_route(RouteList *routes, const City *city, const Lane *lanes, size_t count) {
    Route route = {0};
    bool ok = course_lay(&route.course, lanes, count);
    if (ok && route.course.count > 0 && is_clear(city, &route.course, VEHICLE_VAN)) {
        describe_route(&route, lanes, count);
        Vec3 start = vec3_scale(route.course.items->at, 10);
        route.random = mix(mix(city_options(city)->seed, (uint64_t)(int64_t)start.x),
                           (uint64_t)(int64_t)start.z);
        route.takes_buses = route.rank > QUIET_ROAD && suits_buses(&route.course, lanes, count) &&
                            is_clear(city, &route.course, VEHICLE_BUS);
        if ((ok = array_push(routes, route))) {
            return true;
        }
    }
    route_free(&route);
    return ok;
}

// Long routes are the hardest to fit, so they go first.
static int by_precedence(const void *a, const void *b) {
    const Route *first = a, *second = b;
    double longer = course_lap(&second->course)->metres - course_lap(&first->course)->metres;
    return fabs(longer) > 0 ? (longer > 0 ? 1 : -1)
                            : (first->random > second->random) - (first->random < second->random);
}

bool sector_plan(RouteList *routes, const City *city, CellRect cells) {
    *routes = (RouteList){0};
    RoadList roads = {0};
    Circuits circuits = {0};
    bool ok = city_roads(city, cells, &roads) && circuits_find(&circuits, &roads);
    for (size_t i = 0, first = 0; ok && i < circuits.ends.count; first = circuits.ends.items[i++]) {
        ok = add_route(routes, city, circuits.lanes.items + first, circuits.ends.items[i] - first);
    }
    circuits_free(&circuits);
    array_free(&roads);
    if (ok && routes->count > 0) {
        qsort(routes->items, routes->count, sizeof(Route), by_precedence);
    }
    ok = ok && timetable_routes(routes);
    size_t kept = 0;
    for (size_t i = 0; i < routes->count; i++) {
        if (routes->items[i].platoon_count > 0) {
            routes->items[kept++] = routes->items[i];
        } else {
            route_free(&routes->items[i]);
        }
    }
    routes->count = kept;
    return ok;
}

void routes_free(RouteList *routes) {
    for (size_t i = 0; i < routes->count; i++) {
        route_free(&routes->items[i]);
    }
    array_free(routes);
}

int platoon_size(const Route *route, int platoon, double density) {
    uint64_t random = mix(route->random, (uint64_t)platoon);
    double spread = min_real(density, 1 - density) * pick(random, -60, 60) / 100;
    return (int)(route->platoon * (density + spread) + pick(random >> 21, 0, 999) / 1000.0);
}

Vehicle platoon_vehicle(const Route *route, int platoon, int place, int size, double seconds) {
    uint64_t random = mix(mix(route->random, (uint64_t)platoon), (uint64_t)place);
    int percent = pick(random >> 42, 0, 99);
    // Only the last place has room behind it for a bus.
    VehicleKind kind = route->takes_buses && place == size - 1 && percent % 3 == 0 ? VEHICLE_BUS
                       : percent < 16                                              ? VEHICLE_VAN
                       : percent < 56 ? VEHICLE_HATCHBACK
                                      : VEHICLE_SALOON;
    Progression now = route_progression(route, platoon, place, seconds);
    return (Vehicle){random, kind, course_pose(&route->course, now.metres, kind),
                     .braking = now.braking};
}
