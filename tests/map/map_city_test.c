#include "base/scratch.h"
#include "base/system/files.h"
#include "building/footprint.h"
#include "io/city_file.h"
#include "map/small_maps.h"

#include <criterion/criterion.h>

TestSuite(map_city, .init = maps_enter, .fini = maps_leave);

// Centimetres of wall that are plain up to this height.
static double party_length(const Footprint *footprint, int32_t height) {
    double length = 0;
    for (uint32_t i = 0; footprint->party_heights && i < polygon_point_count(&footprint->polygon);
         i++) {
        PointCm a = footprint->polygon.points[i],
                b = footprint->polygon.points[polygon_next(&footprint->polygon, i)];
        length += footprint->party_heights[i] == height ? hypot(a.x - b.x, a.z - b.z) : 0;
    }
    return length;
}

static uint64_t census_of(const City *city) {
    CityCensus census;
    cr_assert(city_census(city, NULL, &census, NULL));
    return census.buildings;
}

Test(map_city, a_wall_is_plain_exactly_where_a_neighbour_stands) {
    for (int degrees = 0; degrees < 360; degrees += 37) {
        static const PointXZ CORNERS[] = {{0, 0},    {20, 0}, {20, 30}, {0, 30},
                                          {20.1, 8}, {32, 8}, {32, 20}, {20.1, 20}};
        Rotation turn = rotation_of(degrees);
        const char *points[2] = {"", ""};
        for (size_t i = 0; i < COUNT_OF(CORNERS); i++) {
            PointXZ at = rotated(turn, CORNERS[i]);
            points[i / 4] = textf("%s%s%f,%f", points[i / 4], i % 4 ? " " : "", at.x, at.z);
        }
        City *city = city_of_map(
            read_features(textf("%s,%s", polygon_feature("\"height\":20", ring(points[0])),
                                polygon_feature("\"height\":9", ring(points[1])))));
        PointXZ tall = rotated(turn, (PointXZ){10, 15}), low = rotated(turn, (PointXZ){26, 14});
        cr_expect_float_eq(party_length(building_there(city, tall.x, tall.z).footprint, 900), 1200,
                           3);
        cr_expect_float_eq(party_length(building_there(city, low.x, low.z).footprint, 900), 1200,
                           3);
    }
}

Test(map_city, the_entrance_faces_the_nearest_street) {
    static const char *const STREETS[] = {"-50,-9 50,-9", "29,-50 29,50", "-50,19 50,19",
                                          "-9,-50 -9,50"};
    static const PointXZ OUTWARDS[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    for (size_t i = 0; i < COUNT_OF(STREETS); i++) {
        City *city = city_of_map(
            read_features(textf("%s,%s", polygon_feature("\"height\":9", box_ring(0, 0, 20, 10)),
                                line_feature("\"highway\":\"residential\"", STREETS[i]))));
        const Footprint *footprint = building_there(city, 10, 5).footprint;
        cr_assert_neq(footprint->entrance_edge, NO_EDGE);
        uint32_t edge = (uint32_t)footprint->entrance_edge;
        PointCm a = footprint->polygon.points[edge],
                b = footprint->polygon.points[polygon_next(&footprint->polygon, edge)];
        PointCm out = {a.x + (int32_t)(100 * OUTWARDS[i].x), a.z + (int32_t)(100 * OUTWARDS[i].z)};
        cr_expect_lt(orientation(a, b, out), -90000, "street %zu", i);
    }
}

static const char *tower_on_podium(double podium_width) {
    return textf(
        "%s,%s,%s",
        polygon_feature("\"@id\":\"way/1\",\"name\":\"Tower\",\"height\":90",
                        box_ring(0, 0, 40, 30)),
        polygon_feature("\"building:part\":\"yes\",\"height\":12",
                        box_ring(0, 0, podium_width, 30)),
        polygon_feature("\"building:part\":\"yes\",\"height\":90", box_ring(0, 0, 15, 15)));
}

static bool list_building(void *context, const Building *building) {
    Building **next = context;
    *(*next)++ = *building;
    return true;
}

static size_t list_buildings(const City *city, Building *buildings) {
    Building *next = buildings;
    cr_assert(city_walk(city, &(CityWalk){.visit = list_building, .context = &next}, NULL));
    return (size_t)(next - buildings);
}

Test(map_city, parts_stand_in_for_their_footprint_and_share_no_plane) {
    Building pieces[4];
    City *city = city_of_map(read_features(tower_on_podium(40)));
    cr_assert_eq(list_buildings(city, pieces), 2);
    cr_expect_eq(census_of(city), 1);
    cr_expect_neq(building_id(&pieces[0]), building_id(&pieces[1]));
    cr_expect_eq(pieces[0].look.style, pieces[1].look.style);
    cr_expect((pieces[0].footprint->entrance_edge == NO_EDGE) !=
              (pieces[1].footprint->entrance_edge == NO_EDGE));
    Bounds podium = building_bounds(&pieces[0]), tower = building_bounds(&pieces[1]);
    cr_expect_float_eq(tower.min.x - podium.min.x, 0.18, 0.02);
    cr_expect_float_eq(tower.min.z - podium.min.z, 0.18, 0.02);
    cr_expect_float_eq(tower.max.x - podium.min.x, 15 + 2 * TRIM_REACH_CM / 100.0, 0.02);
    MappedBuilding about;
    cr_assert(city_mapped_building(city, pieces[1].lot.x, pieces[1].lot.z, &about));
    cr_expect(strcmp(about.id.text, "way/1") == 0 && strcmp(about.name, "Tower") == 0 &&
              about.height == 90);

    city = city_of_map(read_features(tower_on_podium(20)));
    cr_expect_eq(list_buildings(city, pieces), 3);
    cr_expect_eq(building_there(city, 30, 15).footprint->eaves, 1200);
}

Test(map_city, any_footprint_gives_sound_buildings) {
    static const char *const ROOFS[] = {"flat",     "gabled", "hipped", "pyramidal",
                                        "skillion", "dome",   "onion"};
    const char *features = "";
    for (uint64_t n = 0; n < 140; n++) { // scribbles, slivers and specks, which overlap each other
        const char *points = "";
        double width = pow(10, pick(mix(n, 100), -2, 2)) / 2, depth = pick(mix(n, 101), 1, 30);
        for (uint64_t i = 0; i < 3 + n % 9; i++) {
            points = textf("%s%s%f,%f", points, i ? " " : "",
                           (double)(n % 12) * 15 + width * pick(mix(n, i), 0, 8) / 8,
                           depth * pick(mix(n, i) >> 21, 0, 8) / 8);
        }
        const char *tags = textf("\"roof:shape\":\"%s\",\"%s\":\"yes\",\"min_height\":%d",
                                 ROOFS[n % 7], n % 5 ? "building" : "building:part", n % 3 ? 0 : 7);
        features = textf("%s%s%s", features, n ? "," : "", polygon_feature(tags, ring(points)));
    }
    Map *map = read_features(features);
    City *city = city_of_map(map);
    cr_expect_eq(map->counts.buildings + map->counts.skipped, 112);
    cr_expect_eq(census_of(city), map->counts.buildings);
    Building *all = calloc(map->buildings.count, sizeof *all);
    cr_assert(all);
    for (size_t i = 0, count = list_buildings(city, all); i < count; i++) {
        const Footprint *footprint = all[i].footprint;
        cr_assert(polygon_point_count(&footprint->polygon) >= 3 &&
                  footprint->eaves > footprint->underside);
        Bounds own = building_bounds(&all[i]);
        Bounds tile = city_square_bounds(
            city, (TileSquare){all[i].lot.x / TILE_CELLS, all[i].lot.z / TILE_CELLS, 1});
        cr_assert(own.min.x >= tile.min.x && own.max.x <= tile.max.x && own.max.y <= tile.max.y &&
                  own.max.z <= tile.max.z);
        for (size_t k = 0; k < i; k++) {
            cr_assert_neq(building_id(&all[i]), building_id(&all[k]));
        }
    }
    free(all);
}

static bool remove_corner(void *context, int x, int z) {
    return city_store(context, &(Entry){.x = x, .z = z}, NULL);
}

static City *open_design(const char *path, const char *warned) {
    CityFile file;
    Error warning, error;
    cr_assert(city_file_read(path, &file, &error) && city_file_load_map(&file, &warning, &error),
              "%s", error.message);
    cr_expect(warned ? strstr(warning.message, warned) != NULL : warning.status == STATUS_OK, "%s",
              warning.message);
    City *city = city_file_create(&file, &file.options, &error);
    cr_assert(city, "%s", error.message);
    city_file_free(&file);
    return city;
}

Test(map_city, a_design_outlives_changes_to_its_map) {
    const char *neighbour = polygon_feature("", box_ring(60, 0, 10, 10));
    City *city = city_of_map(read_features(textf("%s,%s", tower_on_podium(40), neighbour)));
    Lot tower = building_there(city, 5, 5).lot;
    cr_assert(city_mapped_pieces(city, tower.x, tower.z, remove_corner, city));
    Entry own = {.x = tower.x + 4, .z = tower.z + 4, .angle = 30};
    cr_assert(plan_reset(&own.plan, 2, 2, 1) && city_store(city, &own, NULL));
    plan_free(&own.plan);
    LonLat place = unproject(&city_map(city)->projection, (PointXZ){own.x * 3, own.z * 3});
    cr_assert(folder_make_one("designs", false) && city_file_save("designs/a.json", city, NULL));
    const char *text = read_file("designs/a.json").text;
    cr_expect(strstr(text, "\"file\": \"../small.geojson\"") &&
                  strstr(text, "\"removed\": [\"way/1\"]"),
              "%s", text);

    static const char *const WARNINGS[] = {NULL, "has changed", "is missing"};
    static const uint64_t STANDING[] = {2, 3, 1};
    for (int step = 0; step < 3; step++) {
        if (step == 1) {
            read_features(textf("%s,%s,%s", polygon_feature("", box_ring(300, 200, 10, 10)),
                                tower_on_podium(20), neighbour));
        } else if (step == 2) {
            cr_assert_eq(remove("small.geojson"), 0);
        }
        City *again = open_design("designs/a.json", WARNINGS[step]);
        cr_expect_eq(census_of(again), STANDING[step], "step %d", step);
        LonLat now = unproject(&city_map(again)->projection, (PointXZ){own.x * 3, own.z * 3});
        cr_expect(now.lon == place.lon && now.lat == place.lat &&
                  city_find_entry(again, own.x, own.z));
        cr_assert(city_file_save("designs/b.json", again, NULL));
        cr_expect(step == 1 || files_equal("designs/a.json", "designs/b.json"), "%s",
                  read_file("designs/b.json").text);
        city_destroy(again);
    }
}
