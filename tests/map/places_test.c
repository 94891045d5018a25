#include "base/scratch.h"
#include "io/path_file.h"
#include "map/geo.h"
#include "map/named_town.h"
#include "map/places.h"

#include <criterion/criterion.h>

static Map *town;

static void open_town(void) {
    maps_enter();
    town = read_named_town();
}

TestSuite(places, .init = open_town, .fini = maps_leave);

static Place named(const Map *map, const char *text) {
    Place place;
    Error error;
    cr_assert(map_place_named(map, text, &place, &error), "%s: %s", text, error.message);
    return place;
}

static void expect_at(PointXZ at, double x, double z) {
    PointXZ wanted = in_city(town, x, z);
    cr_expect_lt(hypot(at.x - wanted.x, at.z - wanted.z), 0.2, "%g,%g", x, z);
}

Test(places, go_by_any_spelling_of_a_name_an_address_or_an_id) {
    static const char *const CASES[][2] = {
        {"Cathédrale du Sacré-Cœur", "way/1"},
        {" CATHEDRALE DU SACRE COEUR\r", "way/1"},
        {"cathe\xCC\x81"
         "drale du sacre\xCC\x81-cœur",
         "way/1"},
        {"sacred heart", "way/1"},
        {"cathedrale", "way/1"},
        {"СОБОР", "way/1"},
        {"Herz Jesu Kirche", "way/1"},
        {"grosse turm s", "way/2"},
        {"Rua Nova 12", "way/5"},
        {"12, rua nova", "way/5"},
        {"Rua Nova 1", "way/6"},
        {"2 A Rua Nova", "way/6"},
        {"lazienki", "way/9"},
        {"東京学校", "way/11"},
        {"Museum", "node/300"},
        {"node/301", "node/301"},
        {"WAY/3", "way/3"},
        {"https://www.openstreetmap.org/way/8", "way/8"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        cr_expect_str_eq(named(town, CASES[i][0]).id.text, CASES[i][1], "%s", CASES[i][0]);
    }
    expect_at(named(town, "Łazienki").at, 640, 140);
    cr_expect_eq(named(town, "Museum").building->id, 3);
    LonLat position = site_place(20, 30);
    Place spot = named(town, textf("%.7f, %.7f", position.lat, position.lon));
    expect_at(spot.at, 20, 30);
    cr_expect_eq(spot.building->id, 1);
}

Test(places, a_street_is_all_its_stretches) {
    static const char *const TEXTS[] = {"rua nova", "way/21"};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        Place street = named(town, TEXTS[i]);
        expect_at(in_metres(street.box.min), 0, -280);
        expect_at(in_metres(street.box.max), 300, -280);
    }
}

Test(places, nothing_is_guessed) {
    static const char *const CASES[][2] = {
        {"Twin Hall", "ambiguous; give one of the ids: 'Twin Hall' (building, way/7), 'Twin Hall' "
                      "(building, way/8)"},
        {"Sacre Coeur", "(bakery, node/305), 'Cathédrale"},
        {"Sacred", "the nearest: 'Cathédrale"},
        {"Scared Hart", "the nearest: 'Cathédrale"},
        {"Rua Nova 1 2", "the nearest"},
        {"Rua Nova 13", "'Rua Nova 12'"},
        {"Nobody", "--find"},
        {"Elsewhere", "--find"},
        {"way/99", "--find"},
        {"\xFF\xFE!", "--find"},
        {"10,10", "latitude first"},
        {"60°10′12″N 24°56′E", "decimal degrees"},
        {"60,17 24,94", "decimal degrees"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Error error;
        cr_assert_not(map_place_named(town, CASES[i][0], &(Place){0}, &error), "%s", CASES[i][0]);
        cr_expect(error.status == STATUS_BAD_INPUT && strstr(error.message, CASES[i][1]), "%s: %s",
                  CASES[i][0], error.message);
    }
}

Test(places, a_building_has_the_fame_of_a_point_in_it) {
    cr_expect_geq(named(town, "way/1").building->traits.fame, WELL_KNOWN);
    cr_expect_geq(named(town, "way/3").building->traits.fame, WELL_KNOWN);
    cr_expect_eq(named(town, "way/2").building->traits.fame, 0);
}

Test(places, geojson_has_them_too) {
    Map *map = read_features(
        textf("%s,%s,%s",
              polygon_feature("\"height\":9,\"names\":{\"primary\":\"Imambara\",\"common\":{\"hi\":"
                              "\"इमामबाड़ा\"}}",
                              box_ring(0, 0, 20, 20)),
              polygon_feature("\"id\":\"b-7\",\"ADDR_STREET\":\"High St\",\"addr_housenumber\":7",
                              box_ring(50, 0, 20, 20)),
              line_feature("\"highway\":\"primary\",\"name\":\"High St\"", "0,40 90,40")));
    Place first = named(map, "इमामबाड़ा");
    cr_expect(first.building && named(map, first.id.text).building == first.building);
    cr_expect_str_eq(named(map, "7 high st.").id.text, "b-7");
    cr_expect_eq(named(map, "b-7").building, &map->buildings.items[1]);
    cr_expect_eq(named(map, "High St").class, PLACE_WAY);
}

Test(places, the_tour_opens_over_water_on_the_best_known_building_and_finds_the_tallest) {
    Sights sights;
    cr_assert(city_sights(city_of_map(town), &sights));
    expect_at(sights.landmarks[0].at, 20, 20);
    PointXZ shore = in_city(town, 0, 120);
    cr_expect_gt(sights.ways[0].points[WAY_POINTS - 1].z, shore.z);
    expect_at(sights.landmarks[1].at, 815, 15);
    expect_at(sights.landmarks[2].at, 410, -100);
}

Test(places, a_path_that_was_saved_on_a_map_keeps_its_place_on_another_download) {
    PointXZ before = in_city(town, 10, 20);
    Keyframe key = {.eye = {before.x, 50, before.z}, .target = {9e6, 0, 0}};
    cr_assert(path_save("p.json", town, &(Path){&key, 1, 1}, NULL));
    cr_expect(strstr(read_file("p.json").text, "\"eye\": \"geo:"));
    Map *smaller = read_osm(osm_square(1, -300, 0, 40, BUILDING(30)));
    PointXZ after = project(&smaller->projection, unproject(&town->projection, before));
    Path path = {0};
    Error error;
    cr_assert(path_load("p.json", smaller, &path, &error), "%s", error.message);
    cr_expect_gt(fabs(after.x - before.x), 100);
    cr_expect_lt(vec3_length(vec3_sub(path.items[0].eye, (Vec3){after.x, 50, after.z})), 1e-3);
    cr_expect_eq(path.items[0].target.x, 9e6, "what is off the earth stays in metres");
    cr_expect(!path_load("p.json", NULL, &path, &error) && strstr(error.message, "for maps"));
    array_free(&path);
}
