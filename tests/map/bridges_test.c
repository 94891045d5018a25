#include "base/hash.h"
#include "map/bridges/bridges.h"
#include "map/bridges/constraints.h"
#include "map/small_maps.h"
#include "traffic/conflicts.h"
#include "traffic/sector.h"

#include <criterion/criterion.h>

TestSuite(map_bridges, .init = maps_enter, .fini = maps_leave);

static const char STREET[] = "\"highway\":\"secondary\"";

// From `from` through 0,0 and as far again, with a bridge for the middle `share` of the way.
static const char *flyover(PointXZ from, double share, int layer) {
    const char *near = textf("%g,%g", from.x * share, from.z * share);
    const char *far = textf("%g,%g", -from.x * share, -from.z * share);
    return textf("%s,%s,%s", line_feature(STREET, textf("%g,%g %s", from.x, from.z, near)),
                 line_feature(textf("%s,\"bridge\":\"yes\",\"layer\":%d", STREET, layer),
                              textf("%s %s", near, far)),
                 line_feature(STREET, textf("%s %g,%g", far, -from.x, -from.z)));
}

// They are over a street along x.
static Map *with_street(const char *features) {
    return read_features(textf("%s,%s,%s",
                               polygon_feature("\"building\":\"yes\"", box_ring(-5, 330, 9, 9)),
                               line_feature(STREET, "-400,0 400,0"), features));
}

static double deck_at(const Map *map, double x, double y, double z) {
    PointXZ at = in_city(map, x, z);
    return map_deck_height(map, (Vec3){at.x, y, at.z});
}

static double steepest_step(const Map *map, bool spans) {
    double steepest = 0;
    for (const MapLine *line = map->lines.items; line < map->lines.items + map->lines.count;
         line++) {
        MapPath path = map_path(map, line->path);
        for (uint32_t i = 0; is_span(&line->traits) == spans && i + 1 < path.count; i++) {
            const WayStation *ends = step_stations(map, line, i);
            double run =
                xz_length(xz_sub(in_metres(path.points[i]), in_metres(path.points[i + 1])));
            steepest = max_real(steepest, ends ? fabsf(ends[1].y - ends[0].y) / run : 0);
        }
    }
    return steepest;
}

// The underside of whatever the ground has over a place, or INFINITY.
static double headroom(City *city, PointXZ place) {
    Ground ground = {0};
    int x = (int)(place.x * 100), z = (int)(place.z * 100);
    cr_assert(city_ground(city, x / TILE_CM, z / TILE_CM, GROUND_FINE, &ground));
    PointCm at = {x % TILE_CM, z % TILE_CM};
    double lowest = INFINITY;
    for (const GroundFace *face = ground.aloft.items;
         face < ground.aloft.items + ground.aloft.count; face++) {
        int low = INT32_MAX, high = INT32_MIN;
        double nearest = INFINITY;
        PointCm corners[4];
        for (int i = 0; i < 4; i++) {
            GroundPoint a = face->corners[i], b = face->corners[(i + 1) % 4];
            corners[i] = (PointCm){a.x, a.z};
            low = min_int(low, a.y);
            high = max_int(high, a.y);
            PointXZ on_edge =
                nearest_on_segment((PointXZ){a.x, a.z}, (PointXZ){b.x, b.z}, xz_of(at));
            nearest = min_real(nearest, xz_length(xz_sub(on_edge, xz_of(at))));
        }
        bool over =
            nearest < 50 || polygon_contains(&(Polygon){corners, &(uint32_t){4}, 1}, at.x, at.z);
        lowest = over && high > 20 ? min_real(lowest, low / 100.0) : lowest;
    }
    ground_free(&ground);
    return lowest;
}

Test(map_bridges, a_bridge_at_any_angle_clears_the_whole_street_and_comes_down_gently) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        PointXZ from = rotated(rotation_of(pick(mix(seed, 0), -60, 60)), (PointXZ){0, 300});
        Map *map = with_street(flyover(from, 0.2, 1));
        City *city = city_of_map(map);
        double least = INFINITY;
        for (int i = -12; i <= 12; i++) {
            least = min_real(least, headroom(city, in_city(map, 1.5 * i, i % 3 * 2)));
        }
        cr_expect(least >= ROAD_CLEARANCE && least < 5.5, "seed %d: %g", (int)seed, least);
        cr_expect(steepest_step(map, true) < 0.075 && steepest_step(map, false) < 0.075);
        cr_expect(deck_at(map, 0.22 * from.x, 0, 0.22 * from.z) > 1, "an embankment is solid");
        cr_expect_lt(deck_at(map, 0, 0, 0), 0, "a walker passes under the deck");
        cr_expect_lt(deck_at(map, 0.5 * from.x, 9, 0.5 * from.z), 0);
    }
}

Test(map_bridges, each_layer_clears_the_one_below) {
    const Map *map = with_street(textf("%s,%s", flyover((PointXZ){250, 250}, 0.3, 2),
                                       flyover((PointXZ){-250, 250}, 0.3, 1)));
    double lower = deck_at(map, 0, 7, 0), upper = deck_at(map, 0, 30, 0);
    cr_expect(lower > 5.5 && upper - lower > 5.5 && upper < 13, "%g and %g", lower, upper);
}

Test(map_bridges, a_short_slip_road_is_steep_and_leaves_the_street_on_the_ground) {
    const Map *map = read_features(
        textf("%s,%s,%s,%s", polygon_feature("\"building\":\"yes\"", box_ring(-5, 330, 9, 9)),
              line_feature(STREET, "-400,0 16,0 400,0"), flyover((PointXZ){0, 200}, 0.1, 1),
              line_feature(STREET, "0,20 16,20 16,0")));
    cr_expect_gt(deck_at(map, 0, 9, 0), 5.5);
    cr_expect_lt(deck_at(map, 0, 0, 0), 0.3);
    cr_expect(steepest_step(map, true) < 0.12 && steepest_step(map, false) < 0.2, "%g %g",
              steepest_step(map, true), steepest_step(map, false));
}

Test(map_bridges, traffic_passes_over_and_under_without_waiting) {
    City *city = city_of_map(with_street(flyover((PointXZ){0, 300}, 0.1, 1)));
    RouteList routes;
    cr_assert(sector_plan(&routes, city, sector_around(city_options(city), 0, 0)));
    cr_assert_eq(routes.count, 2);
    cr_expect_float_eq(fabs(routes.items[0].bounds.max.y - routes.items[1].bounds.max.y), 5.75, 0.1,
                       "%g %g", routes.items[0].bounds.max.y, routes.items[1].bounds.max.y);
    ConflictList conflicts = {0};
    cr_assert(conflicts_find(&conflicts, &routes));
    for (size_t i = 0; i < conflicts.count; i++) {
        const Conflict *own = &conflicts.items[i];
        cr_expect(own->rival == NO_RIVAL || conflicts.items[own->rival].route == own->route);
    }
    array_free(&conflicts);
    routes_free(&routes);
}

static const char *tunnel_along_z(double half) {
    return textf(
        "%s,%s,%s", line_feature(STREET, textf("0,-300 0,%g", -half)),
        line_feature(textf("%s,\"tunnel\":\"yes\"", STREET), textf("0,%g 0,%g", -half, half)),
        line_feature(STREET, textf("0,%g 0,300", half)));
}

Test(map_bridges, a_tunnel_shows_only_its_portals_and_carries_traffic) {
    Map *map = with_street(tunnel_along_z(100));
    City *city = city_of_map(map);
    for (int z = -110; z <= 110; z += 12) {
        cr_expect_eq(isfinite(headroom(city, in_city(map, 5.7, z))) != 0,
                     abs(z) > 80 && abs(z) < 100, "at %d", z);
    }
    RouteList routes;
    cr_assert(sector_plan(&routes, city, sector_around(city_options(city), 0, 0)));
    cr_assert_eq(routes.count, 2);
    cr_expect_lt(min_real(routes.items[0].bounds.min.y, routes.items[1].bounds.min.y), UNDERGROUND);
    routes_free(&routes);
}

Test(map_bridges, a_short_tunnel_under_a_street_is_its_bridge) {
    Map *map = with_street(tunnel_along_z(12));
    double room = headroom(city_of_map(map), in_city(map, 1, 1));
    cr_expect(room >= ROAD_CLEARANCE && room < 5.5, "%g", room);
}

Test(map_bridges, a_motorway_that_the_extract_cuts_has_traffic) {
    static const char *const OTHER_CARRIAGEWAYS[] = {"300,80 -300,80", "100,80 -2000,80",
                                                     "2000,80 0,80 0,-2000"};
    for (size_t i = 0; i < COUNT_OF(OTHER_CARRIAGEWAYS); i++) {
        static const char MOTORWAY[] = "\"highway\":\"motorway\",\"lanes\":1";
        City *city =
            city_of_map(with_street(textf("%s,%s", line_feature(MOTORWAY, "-300,100 300,100"),
                                          line_feature(MOTORWAY, OTHER_CARRIAGEWAYS[i]))));
        RouteList routes;
        cr_assert(sector_plan(&routes, city, sector_around(city_options(city), 0, 0)));
        cr_expect_geq(routes.count, 2, "%s", OTHER_CARRIAGEWAYS[i]);
        routes_free(&routes);
    }
}

Test(map_bridges, a_bridge_spans_a_valley_from_rim_to_rim_and_the_street_stays_below) {
    Map *map = with_street(flyover((PointXZ){0, 300}, 0.4, 1));
    PointXZ size = in_metres(map_box(map).max), middle = in_city(map, 0, 0);
    cr_assert(terrain_init(&map->terrain, &(TerrainDesc){size.x, size.z, 6, 384, 200000, 50000}));
    for (int i = 0; i < 2; i++) {
        HeightGrid *grid = i ? &map->terrain.outer.grid : &map->terrain.inner.grid;
        for (int post = 0; post < grid->columns * grid->rows; post++) {
            int row = post / grid->columns;
            double z = grid->z + row * grid->step - middle.z;
            grid->heights[post] = (float)(1200 + (z > 0 ? 0.5 : -0.4) * clamp_real(z, -100, 100));
        }
    }
    terrain_finish(&map->terrain);
    for (size_t i = 0; i < map->lines.count; i++) {
        map->lines.items[i].profile = 0;
    }
    cr_assert(raise_bridges(map));
    cr_expect_float_eq(deck_at(map, 0, 2000, 0), 1245, 0.3);
    cr_expect_float_eq(deck_at(map, 0, 2000, 60), 1247.5, 0.3);
    cr_expect_float_eq(headroom(city_of_map(map), in_city(map, 0, 1)), 1244, 0.3);
    cr_expect_lt(deck_at(map, 0, 1201, 0), 0);
}

Test(map_bridges, any_constraints_are_met_within_what_they_can_give) {
    enum { NODES = 40 };
    for (uint64_t seed = 0; seed < 200; seed++) {
        HeightConstraints rules = {0};
        float heights[NODES] = {0};
        for (uint32_t i = 0; i < NODES; i++) {
            uint64_t bits = mix(seed, i);
            uint32_t next = (i + 1) % NODES,
                     other = (i + (uint32_t)pick(bits, 1, NODES - 1)) % NODES;
            cr_assert(array_push(&rules, (HeightConstraint){i, next, 0.3F, 1}) &&
                      array_push(&rules, (HeightConstraint){next, i, 0.3F, 1}) &&
                      (i % 13 || array_push(&rules, (HeightConstraint){i, other, -5, -5})));
        }
        cr_assert(meet_constraints(&rules, heights, NODES));
        for (const HeightConstraint *rule = rules.items; rule < rules.items + rules.count; rule++) {
            cr_assert(heights[rule->to] > heights[rule->from] - rule->drop - 0.01F &&
                          rule->drop <= rule->most_drop + 1e-4F && heights[rule->to] <= 20,
                      "seed %d", (int)seed);
        }
        array_free(&rules);
    }
}
