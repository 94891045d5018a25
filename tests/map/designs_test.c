#include "base/scratch.h"
#include "io/city_file.h"
#include "map/small_maps.h"

#include <criterion/criterion.h>
#include <sys/stat.h>
#include <unistd.h>

static City *city;
static Error warning;

static void leave(void) {
    city_destroy(city);
    maps_leave();
}

TestSuite(map_designs, .init = maps_enter, .fini = leave);

static void open_design(const char *path) {
    CityFile file;
    Error error;
    city_destroy(city);
    cr_assert(city_file_read(path, &file, &error) && city_file_load_map(&file, &warning, &error) &&
                  (city = city_file_create(&file, &file.options, &error)),
              "%s", error.message);
    city_file_free(&file);
}

static void save_design(const char *path) {
    Error error;
    cr_assert(city_file_save(path, city, &error), "%s", error.message);
}

static const char *house(const char *properties, double x, double z) {
    return polygon_feature(properties, box_ring(x, z, 12, 12));
}

static bool stands(double x, double z) {
    Building building;
    return city_building_at_place(city, in_city(city_map(city), x + 6, z + 6), &building);
}

static void remove_house(double x, double z) {
    Lot lot = building_there(city, x + 6, z + 6).lot;
    cr_assert(city_store(city, &(Entry){.x = lot.x, .z = lot.z}, NULL));
}

Test(map_designs, a_removal_holds_however_the_features_are_sorted_or_named) {
    static const char *const IDS[] = {"", "\"id\":0", "\"id\":\"way/1\""};
    for (size_t i = 0; i < COUNT_OF(IDS); i++) {
        const char *a = house(IDS[i], 0, 0), *b = house(IDS[i], 40, 0), *c = house(IDS[i], 80, 0);
        read_features(textf("%s,%s,%s", a, b, c));
        open_design("small.geojson");
        remove_house(0, 0);
        save_design("a.json");
        read_features(textf("%s,%s,%s", c, b, a));
        open_design("a.json");
        cr_expect(!stands(0, 0) && stands(40, 0) && stands(80, 0) && !*warning.message, "%zu", i);
        read_features(textf("%s,%s", house("", 40, 0), a));
        open_design("a.json");
        cr_expect(!stands(0, 0) && stands(40, 0), "%zu", i);
    }
}

Test(map_designs, features_on_one_spot_keep_ids_of_their_own) {
    const char *low = house("\"height\":5", 0, 0), *high = house("\"height\":9", 0, 0);
    const Map *one = read_features(textf("%s,%s", low, high));
    const Map *other = read_features(textf("%s,%s", high, low));
    MapIdText id = map_id_text(one, &one->buildings.items[0]);
    cr_expect(strstr(id.text, "@60.199946,24.900108") == id.text, "%s", id.text);
    cr_expect_str_eq(id.text, map_id_text(other, &other->buildings.items[1]).text);
    cr_expect_str_neq(id.text, map_id_text(one, &one->buildings.items[1]).text);
}

Test(map_designs, a_removal_by_turn_is_saved_by_place_once_the_map_is_there) {
    write_file("a.json",
               "{\"format\": 2, \"map\": {\"file\": \"small.geojson\", \"centre\": [24.9, "
               "60.2], \"size\": [400, 400], \"removed\": [\"1\"]}}");
    open_design("a.json");
    save_design("a.json");
    read_features(textf("%s,%s", house("", 0, 0), house("", 40, 0)));
    open_design("a.json");
    save_design("a.json");
    read_features(textf("%s,%s", house("", 40, 0), house("", 0, 0)));
    open_design("a.json");
    cr_expect(!stands(0, 0) && stands(40, 0));
}

static void save_with_shed(void) {
    read_features(house("", 0, 0));
    write_file("a.json", "{\"map\": \"small.geojson\", \"buildings\": [{\"x\": 100, \"z\": 120, "
                         "\"storeys\": [[\"+w+\", \"|.|\", \"+d+\"]]}]}");
    open_design("a.json");
    save_design("a.json");
}

static LonLat shed_place(void) {
    const Entry *shed = city_entry(city, 0);
    return unproject(&city_map(city)->projection,
                     (PointXZ){shed->x * CELL_METRES, shed->z * CELL_METRES});
}

Test(map_designs, a_larger_map_is_kept_whole_and_moves_the_origin_only_if_it_must) {
    for (int side = 0; side < 4; side++) {
        save_with_shed();
        LonLat before = shed_place();
        double x = side == 0   ? 2000
                   : side == 2 ? -1000
                               : 0,
               z = side == 1   ? 700
                   : side == 3 ? -3001
                               : 0;
        read_features(textf("%s,%s", house("", 0, 0), house("", x, z)));
        for (int saved = 0; saved < 2; saved++) {
            open_design("a.json");
            cr_expect(stands(0, 0) && stands(x, z));
            cr_expect(fabs(shed_place().lon - before.lon) + fabs(shed_place().lat - before.lat) <
                      1e-9);
            cr_expect_eq(city_entry(city, 0)->x == 100 && city_entry(city, 0)->z == 120, side < 2);
            cr_expect_eq(strstr(warning.message, "camera paths") != NULL, side >= 2 && !saved);
            cr_expect_eq(*warning.message != '\0', !saved);
            save_design("a.json");
        }
    }
}

Test(map_designs, a_map_of_another_town_is_told_of_and_loses_nothing) {
    save_with_shed();
    const char *saved = textf("%s", read_file("a.json").text);
    for (int away = 5000; away < 10000000; away *= 30) {
        read_features(house("", -away, 0));
        open_design("a.json");
        cr_expect(strstr(warning.message, "another place"), "%s", warning.message);
        save_design("a.json");
        cr_expect_str_eq(read_file("a.json").text, saved);
    }
}

#ifndef _WIN32 // where making a link needs a privilege
Test(map_designs, a_link_to_a_design_leads_to_its_map) {
    save_with_shed();
    const char *saved = textf("%s", read_file("a.json").text);
    cr_assert(mkdir("desk", 0777) == 0 && symlink("../a.json", "desk/link.json") == 0);
    open_design("desk/link.json");
    cr_expect(stands(0, 0), "%s", warning.message);
    save_design("desk/link.json");
    cr_expect_str_eq(read_file("a.json").text, saved);

    write_file("a.json", "{\"format\": 2, \"map\": \"../small.geojson\"}"); // counted from the link
    open_design("desk/link.json");
    cr_expect(stands(0, 0));
}
#endif
