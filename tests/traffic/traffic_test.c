#include "traffic/traffic.h"

#include "base/hash.h"
#include "map/small_maps.h"

#include <criterion/criterion.h>

TestSuite(traffic, .init = maps_enter, .fini = maps_leave);

typedef ARRAY(Vehicle) VehicleList;

typedef struct Town {
    City *city;
    RouteList routes;
} Town;

// All sectors together, which must not get in each other's way either.
static Town town_of(City *city) {
    cr_assert_not_null(city);
    Town town = {city, {0}};
    const CityOptions *options = city_options(city);
    CellRect cells = {0};
    for (int z = 0; z < options->depth; z += cells.depth) {
        for (int x = 0; x < options->width; x += cells.width) {
            cells = sector_around(options, x, z);
            cr_assert(cells.x == x && cells.z == z);
            RouteList routes;
            cr_assert(sector_plan(&routes, city, cells));
            for (size_t i = 0; i < routes.count; i++) {
                cr_assert(array_push(&town.routes, routes.items[i]));
            }
            array_free(&routes);
        }
    }
    return town;
}

static void town_free(Town *town) {
    routes_free(&town->routes);
    if (!city_map(town->city)) { // maps go when the test ends
        city_destroy(town->city);
    }
}

static City *generated(CityLayout layout, int width, int depth, int district, int avenue,
                       uint32_t seed) {
    CityOptions options = city_options_for_layout(city_options_default(), layout);
    options.width = width;
    options.depth = depth;
    options.district = district;
    options.avenue = avenue;
    options.seed = seed;
    Error error;
    return city_create(&options, &error);
}

// A crooked net of streets of all kinds, with slanting short cuts, ways that cross without a
// junction, and buildings that stand close to the corners or in the road.
static City *tangled_map(uint64_t seed) {
    enum { SIDE = 6, PITCH = 110 };
    static const char *const KINDS[] = {
        "\"highway\":\"residential\"", "\"highway\":\"residential\"",
        "\"highway\":\"primary\"",     "\"highway\":\"secondary\",\"oneway\":\"yes\"",
        "\"highway\":\"tertiary\"",    "\"highway\":\"tertiary\",\"lanes\":\"3\""};
    double x[SIDE * SIDE], z[SIDE * SIDE];
    const char *features = line_feature(KINDS[2], "-40,90 300,310 620,330");
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint64_t bits = mix(seed, (uint64_t)i);
        int column = i % SIDE, row = i / SIDE;
        x[i] = column * PITCH + pick(bits, -25, 25);
        z[i] = row * PITCH + pick(bits >> 21, -25, 25);
        const int earlier[] = {column > 0 ? i - 1 : -1, i - SIDE,
                               column > 0 && bits % 5 == 0 ? i - SIDE - 1 : -1};
        for (size_t n = 0; n < COUNT_OF(earlier); n++) {
            int j = earlier[n];
            if (j >= 0) {
                const char *kind =
                    KINDS[mix(seed, (uint64_t)(n ? column : SIDE + row)) % COUNT_OF(KINDS)];
                const char *points = textf("%g,%g %g,%g %g,%g", x[j], z[j], lerp(x[j], x[i], 0.97),
                                           lerp(z[j], z[i], 0.97) + 0.3, x[i], z[i]);
                features = textf("%s,%s", features, line_feature(kind, points));
            }
        }
        int gap = pick(bits >> 42, 5, 22);
        features = textf(
            "%s,%s", features,
            polygon_feature("\"building\":\"yes\"", box_ring(x[i] + gap, z[i] + gap, 14, 14)));
    }
    Map *map = read_features(features);
    map->keeps_left = seed % 2 == 0;
    return city_of_map(map);
}

enum { TOWNS = 7 };

static Town sample_town(int index) {
    switch (index) {
    case 0:
        return town_of(generated(LAYOUT_GRID, 400, 311, 100, 4, 1));
    case 1:
        return town_of(generated(LAYOUT_GRID, 150, 170, 31, 2, 2));
    case 2:
        return town_of(generated(LAYOUT_GRID, 1700, 130, 60, 7, 3)); // three sectors
    case 3:
        return town_of(generated(LAYOUT_METRO, 700, 600, 100, 4, 1));
    case 4:
        return town_of(generated(LAYOUT_METRO, 450, 450, 57, 3, 5));
    default:
        return town_of(tangled_map((uint64_t)index));
    }
}

static void gather(const Town *town, double density, double seconds, VehicleList *vehicles) {
    vehicles->count = 0;
    for (const Route *route = town->routes.items; route < town->routes.items + town->routes.count;
         route++) {
        for (int platoon = 0; platoon < route->platoon_count; platoon++) {
            int size = platoon_size(route, platoon, density);
            for (int place = 0; place < size; place++) {
                if (!array_push(vehicles, platoon_vehicle(route, platoon, place, size, seconds))) {
                    cr_assert(false);
                }
            }
        }
    }
}

static int by_x(const void *a, const void *b) {
    double first = ((const Vehicle *)a)->pose.middle.x,
           second = ((const Vehicle *)b)->pose.middle.x;
    return (first > second) - (first < second);
}

static TurnedRect footprint_of(const Vehicle *vehicle) {
    return vehicle_footprint(vehicle->pose, vehicle->kind);
}

static int count_collisions(VehicleList *vehicles) {
    qsort(vehicles->items, vehicles->count, sizeof(Vehicle), by_x);
    int count = 0;
    const Vehicle *end = vehicles->items + vehicles->count;
    for (const Vehicle *a = vehicles->items; a < end; a++) {
        for (const Vehicle *b = a + 1; b < end && b->pose.middle.x - a->pose.middle.x < 11; b++) {
            count += fabs(b->pose.middle.z - a->pose.middle.z) < 11 &&
                     turned_rects_overlap(footprint_of(a), footprint_of(b));
        }
    }
    return count;
}

Test(traffic, no_two_vehicles_ever_touch) {
    VehicleList vehicles = {0};
    for (int index = 0; index < TOWNS; index++) {
        Town town = sample_town(index);
        for (int step = 0; step < 4 * TRAFFIC_CYCLE; step++) {
            // Whole cycles move other kinds of vehicle into each place.
            double seconds = step / 4.0 + step * 7 * TRAFFIC_CYCLE;
            gather(&town, step % 3 ? 1 : 0.6, seconds, &vehicles);
            cr_assert_gt(vehicles.count, 30, "town %d", index);
            cr_assert_eq(count_collisions(&vehicles), 0, "town %d after %g s", index, seconds);
        }
        town_free(&town);
    }
    array_free(&vehicles);
}

static PointXZ point_in(TurnedRect rect, double along, double across) {
    Vec3 point = point_to_world(&rect.space, (Vec3){along * rect.size.x, 0, across * rect.size.z});
    return (PointXZ){point.x, point.z};
}

Test(traffic, vehicles_stay_on_streets_and_bridges_and_out_of_buildings) {
    VehicleList vehicles = {0};
    int on_bridges = 0;
    for (int index = 0; index < TOWNS; index++) {
        Town town = sample_town(index);
        const CityOptions *options = city_options(town.city);
        int astray = 0, built_on = 0, afloat = 0;
        for (int step = 0; step < TRAFFIC_CYCLE; step++) {
            gather(&town, 0.3, step * (TRAFFIC_CYCLE + 1), &vehicles);
            for (const Vehicle *at = vehicles.items; at < vehicles.items + vehicles.count; at++) {
                for (int i = 0; i < 6; i++) {
                    // A bus's nose may just overhang the kerb as it turns round.
                    TurnedRect body = turned_rect_grown(footprint_of(at), -0.15);
                    PointXZ place = point_in(body, i % 3 / 2.0, i >= 3);
                    Building building;
                    Cover cover = city_ground_at(town.city, place).cover;
                    astray += cover != COVER_STREET && cover != COVER_BRIDGE;
                    built_on += city_building_at_place(town.city, place, &building) &&
                                building_covers(&building, place);
                }
                GroundSpot spot = city_ground_at(town.city, point_in(footprint_of(at), 0.5, 0.5));
                on_bridges += spot.cover == COVER_BRIDGE;
                afloat += fabs(at->pose.middle.y - spot.height) > 0.4;
            }
        }
        cr_expect(astray + built_on + afloat == 0,
                  "town %d, %d wide: %d astray, %d in buildings, %d afloat", index, options->width,
                  astray, built_on, afloat);
        town_free(&town);
    }
    cr_expect_gt(on_bridges, 20);
    array_free(&vehicles);
}

Test(traffic, vehicles_keep_to_the_painted_lanes_on_the_right) {
    Town town = sample_town(0);
    VehicleList vehicles = {0};
    int straight = 0, in_lane[2] = {0}, kinds[VEHICLE_KINDS] = {0};
    gather(&town, 1, 12345.6, &vehicles);
    for (const Vehicle *at = vehicles.items; at < vehicles.items + vehicles.count; at++) {
        Vec3 forward = at->pose.forward, middle = at->pose.middle;
        if (fabs(forward.x * forward.z) < 1e-6) {
            bool along_x = fabs(forward.x) > 0.5;
            double right = remainder((along_x ? middle.z : middle.x) - 306, 312) *
                           (along_x ? forward.x : -forward.z);
            straight++;
            in_lane[0] += fabs(right - 1.5) < 0.01;
            in_lane[1] += fabs(right - 4.5) < 0.01;
        }
        kinds[at->kind]++;
    }
    cr_expect_gt(straight, (int)vehicles.count * 9 / 10);
    cr_expect_eq(in_lane[0] + in_lane[1], straight);
    cr_expect_gt(min_int(in_lane[0], in_lane[1]), straight / 3);
    for (int kind = 0; kind < VEHICLE_KINDS; kind++) {
        cr_expect_gt(kinds[kind], 3);
    }
    array_free(&vehicles);
    town_free(&town);
}

Test(traffic, one_way_streets_are_driven_one_way) {
    static const char *const TAGS[] = {"\"oneway\":\"yes\"", "\"oneway\":\"-1\"",
                                       "\"junction\":\"roundabout\""};
    for (size_t i = 0; i < COUNT_OF(TAGS); i++) {
        Map *map = read_features(
            textf("%s,%s", polygon_feature("\"building\":\"yes\"", box_ring(90, 90, 20, 20)),
                  line_feature(textf("\"highway\":\"road\",%s", TAGS[i]),
                               "0,0 200,0 200,200 0,200 0,0")));
        Town town = town_of(city_of_map(map));
        cr_assert_eq(town.routes.count, 1, "%s", TAGS[i]);
        const Course *course = &town.routes.items->course;
        cr_expect_float_eq(course->kerb * course_lap(course)->heading, i == 1 ? -2 * PI : 2 * PI,
                           1e-6);
        town_free(&town);
    }
}

Test(traffic, vehicles_keep_left_where_the_map_does) {
    Map *map = read_features(
        textf("%s,%s", polygon_feature("\"building\":\"yes\"", box_ring(90, 90, 20, 20)),
              line_feature("\"highway\":\"secondary\",\"driving_side\":\"left\"", "0,0 900,0")));
    Town town = town_of(city_of_map(map));
    VehicleList vehicles = {0};
    gather(&town, 1, 100, &vehicles);
    int on_the_left = 0, straight = 0;
    for (const Vehicle *at = vehicles.items; at < vehicles.items + vehicles.count; at++) {
        double south = at->pose.middle.z - in_city(map, 450, 0).z;
        straight += fabs(at->pose.forward.x) > 0.999;
        on_the_left += fabs(at->pose.forward.x) > 0.999 && south * at->pose.forward.x < -2;
    }
    cr_expect(straight > 5 && on_the_left == straight, "%d of %d", on_the_left, straight);
    array_free(&vehicles);
    town_free(&town);
}

Test(traffic, vehicles_move_smoothly_and_none_comes_or_goes) {
    static const double TICK = 0.2;
    for (int index = 0; index < TOWNS; index += 3) {
        Town town = sample_town(index);
        VehicleList lists[2] = {0};
        double longest = 0, sharpest = 0, travelled = 0;
        int standing = 0, changed = 0;
        gather(&town, 0.5, 1e6, &lists[0]);
        for (int step = 1; step < TRAFFIC_CYCLE / TICK + 2; step++) {
            VehicleList *now = &lists[step % 2], *before = &lists[1 - step % 2];
            gather(&town, 0.5, 1e6 + step * TICK, now);
            cr_assert_eq(now->count, before->count);
            for (size_t i = 0; i < now->count; i++) {
                const Vehicle *a = &before->items[i], *b = &now->items[i];
                double moved = vec3_length(vec3_sub(a->pose.middle, b->pose.middle));
                changed += a->random != b->random || a->kind != b->kind;
                longest = max_real(longest, moved);
                sharpest =
                    max_real(sharpest, vec3_length(vec3_sub(a->pose.forward, b->pose.forward)));
                travelled += moved / (double)now->count;
                standing += moved == 0;
            }
        }
        cr_expect_eq(changed, 0);
        cr_expect_lt(longest, 1.05 * CRUISE_SPEED * TICK, "town %d: %g m", index, longest);
        cr_expect_lt(sharpest, 0.95, "town %d: %g", index, sharpest);
        cr_expect_gt(travelled / TRAFFIC_CYCLE, CRUISE_SPEED / 3, "town %d", index);
        cr_expect_gt(standing, 0);
        array_free(&lists[0]);
        array_free(&lists[1]);
        town_free(&town);
    }
}

Test(traffic, the_density_scales_the_number_and_the_seed_moves_them) {
    Town town = sample_town(3), other = town_of(generated(LAYOUT_GRID, 400, 311, 100, 4, 2));
    VehicleList vehicles = {0};
    gather(&town, 1, 0, &vehicles);
    double full = (double)vehicles.count;
    for (int quarters = 0; quarters < 4; quarters++) {
        gather(&town, quarters / 4.0, 0, &vehicles);
        cr_expect_float_eq((double)vehicles.count / full, quarters / 4.0, quarters ? 0.05 : 0);
    }
    town_free(&town);
    town = sample_town(0);
    gather(&town, 1, 0, &vehicles);
    uint64_t first = vehicles.items->random;
    gather(&other, 1, 0, &vehicles);
    cr_expect_neq(vehicles.items->random, first);
    array_free(&vehicles);
    town_free(&town);
    town_free(&other);
}

static Frame night_frame(Vec3 eye, Vec3 target, double seconds) {
    Frame frame = {.settings = draw_settings_default(),
                   .lens = lens_from(&(Camera){eye, target, 60}, 1280, 720),
                   .daylight = daylight_under(sun_at(&(DrawSettings){.hour = 23}, NULL))};
    frame.cull_frustum = frustum_from(&frame.lens);
    frame.settings.traffic = 1;
    frame.settings.traffic_time = seconds;
    return frame;
}

// Leaves the frame's lists empty.
static uint64_t digest_of_traffic(Traffic *traffic, const City *city, Frame *frame) {
    uint64_t pending = 0;
    cr_assert(traffic_select(traffic, &(TrafficView){.city = city}, frame, &pending));
    cr_assert(pending == 0 && frame->glows.count > 0 && frame->models.offered.count > 0);
    uint64_t digest = hash_bytes(0, frame->glows.items, frame->glows.count * sizeof(GlowCorner));
    frame_free(frame);
    return digest;
}

Test(traffic, a_frame_does_not_depend_on_those_before_it) {
    City *city = generated(LAYOUT_GRID, 30000, 300, 100, 4, 1);
    Traffic travelled = {0}, fresh = {0};
    for (int x = 0; x < 90000; x += 4000) {
        Frame frame = night_frame((Vec3){x, 300, 0}, (Vec3){x, 0, 400}, x);
        digest_of_traffic(&travelled, city, &frame);
    }
    Frame frame = night_frame((Vec3){300, 300, 0}, (Vec3){300, 0, 400}, 77);
    cr_expect_eq(digest_of_traffic(&travelled, city, &frame),
                 digest_of_traffic(&fresh, city, &frame));
    traffic_free(&travelled);
    traffic_free(&fresh);
    city_destroy(city);
}

Test(traffic, a_building_on_an_avenue_closes_it_until_it_is_taken_away) {
    City *city = generated(LAYOUT_GRID, 400, 311, 100, 4, 1);
    Traffic traffic = {0};
    Frame frame = night_frame((Vec3){306, 200, 200}, (Vec3){306, 0, 450}, 5);
    uint64_t open = digest_of_traffic(&traffic, city, &frame);
    Entry entry = {.x = 101, .z = 150};
    Error error;
    cr_assert(plan_reset(&entry.plan, 2, 2, 1));
    *plan_at(&entry.plan, 0, 1, 1) = CELL_FLOOR;
    cr_assert(city_store(city, &entry, &error), "%s", error.message);
    cr_expect_neq(digest_of_traffic(&traffic, city, &frame), open);

    Town town = town_of(city);
    for (const Route *route = town.routes.items; route < town.routes.items + town.routes.count;
         route++) {
        for (size_t i = 0; i < route->course.count; i++) {
            Vec3 at = route->course.items[i].at;
            cr_assert(fabs(at.x - 306) > 6 || fabs(at.z - 453) > 30);
        }
    }
    city_unstore(city, entry.x, entry.z);
    cr_expect_eq(digest_of_traffic(&traffic, city, &frame), open);
    plan_free(&entry.plan);
    traffic_free(&traffic);
    town_free(&town);
}

Test(traffic, every_body_fills_its_size) {
    for (int kind = 0; kind < VEHICLE_KINDS; kind++) {
        const VehicleSize *size = &VEHICLE_SIZES[kind];
        Bounds box = vehicle_models()->meshes.items[VEHICLE_BODY + kind].bounds;
        Vec3 spare =
            vec3_sub((Vec3){size->length, size->height, size->width}, vec3_sub(box.max, box.min));
        cr_expect(min_real(spare.x, min_real(spare.y, spare.z)) > -1e-6 &&
                  vec3_length(spare) < 0.04);
    }
}
