// Footprints that are added to a map, and corrections to its own.
#include "base/scratch.h"
#include "building/footprint.h"
#include "editor/actions.h"
#include "editor/correcting.h"
#include "io/city_file.h"
#include "map/small_maps.h"

#include <criterion/criterion.h>

static City *city;
static Editor editor;
static Error error, warning;

static void note_warning(void *context, const char *message) {
    (void)context;
    error_set(&warning, STATUS_BAD_INPUT, "%s", message);
}

static bool open_file(const char *path) {
    CityFile file;
    editor_free(&editor);
    city_destroy(city);
    city = NULL;
    if (city_file_read(path, &file, &error)) {
        file.warner.warn = note_warning;
        city = city_file_load_map(&file, &warning, &error)
                   ? city_file_create(&file, &file.options, &error)
                   : NULL;
        city_file_free(&file);
    }
    editor = (Editor){.city = city};
    return city != NULL;
}

static bool open_town(const char *tags, const char *additions) {
    write_file("city.json",
               textf("{\"map\": {\"file\": \"town.geojson\", \"tags\": {%s}}, \"additions\": [%s]}",
                     tags, additions));
    return open_file("city.json");
}

static void write_features(const char *path, const char *features) {
    write_file(path, textf("{\"type\":\"FeatureCollection\",\"features\":[%s]}", features));
}

// A terrace of six houses 20 m wide, of which two have heights. Behind it, a hall with a tower.
static void enter(void) {
    maps_enter();
    const char *features =
        textf("%s,%s,%s",
              polygon_feature("\"id\":\"hall\",\"building\":\"yes\"", box_ring(0, 40, 40, 20)),
              polygon_feature("\"building:part\":\"yes\",\"height\":10", box_ring(0, 40, 20, 20)),
              polygon_feature("\"building:part\":\"yes\",\"height\":30", box_ring(20, 40, 20, 20)));
    for (int i = 0; i < 6; i++) {
        const char *tags = textf("\"id\":\"h%d\",\"building\":\"apartments\"%s", i,
                                 i % 3 ? "" : ",\"building:levels\":4,\"roof:shape\":\"flat\"");
        features = textf("%s,%s", features, polygon_feature(tags, box_ring(20 * i, 0, 20, 15)));
    }
    write_features("town.geojson", features);
    write_features("tower.geojson", polygon_feature("\"height\":150", box_ring(39.8, 0, 20.4, 15)));
}

static void leave(void) {
    editor_free(&editor);
    city_destroy(city);
    maps_leave();
}

TestSuite(map_proposal, .init = enter, .fini = leave);

// 0 where nothing stands.
static double height_at(double x, double z) {
    PointXZ at = in_city(city_map(city), x, z);
    RayHit hit = city_raycast(city, &(RayQuery){{{at.x, 900, at.z}, {0, -1, 0}}, .reach = 1000});
    const Footprint *footprint = hit.building.footprint;
    return hit.kind == HIT_BUILDING ? (footprint->eaves + footprint->roof_height) / 100.0 : 0;
}

static int buildings_in_all(void) {
    CityCensus census;
    Pool *pool = pool_create(1);
    cr_assert(city_census(city, pool, &census, NULL));
    pool_destroy(pool);
    return (int)census.buildings;
}

static void select_at(double x, double z) {
    Building building = building_there(city, x, z);
    Focus focus = {true, building.lot.x, building.lot.z,
                   .addition = city_addition_of(city, &building)};
    cr_assert(editor_select(&editor, focus, NULL));
}

Test(map_proposal, neither_an_addition_nor_a_correction_changes_a_neighbour) {
    cr_assert(open_town("", ""), "%s", error.message);
    double before[6];
    for (int i = 0; i < 6; i++) {
        before[i] = height_at(20 * i + 10, 7);
    }
    cr_assert(open_town("\"h3\": {\"height\": \"200 ft\"}", "\"tower.geojson\""), "%s",
              error.message);
    for (int i = 0; i < 6; i++) {
        cr_expect_float_eq(height_at(20 * i + 10, 7),
                           i == 2   ? 150
                           : i == 3 ? 60.96
                                    : before[i],
                           0.001, "house %d", i);
    }
    cr_expect_eq(buildings_in_all(), 7);
    city_reseed(city, 9);
    cr_expect(height_at(50, 7) == 150 && height_at(70, 7) == 60.96 && buildings_in_all() == 7);
}

Test(map_proposal, a_building_gives_way_with_all_its_parts_and_its_corrections) {
    write_features("kiosk.geojson", polygon_feature("\"height\":4", box_ring(2, 42, 6, 6)));
    cr_assert(open_town("\"hall\": {\"height\": 60}", "\"kiosk.geojson\""), "%s", error.message);
    cr_expect(height_at(5, 45) == 4 && height_at(15, 55) == 0 && height_at(30, 50) == 0);
    select_at(5, 45);
    editor_act(&editor, ACTION_DELETE, false);
    cr_expect(height_at(15, 55) == 20 && height_at(30, 50) == 60);
}

Test(map_proposal, footprints_are_shifted_turned_raised_and_scaled) {
    cr_assert(open_town("", "{\"file\": \"tower.geojson\", \"shift\": [40, 40], \"angle\": 90, "
                            "\"scale\": 0.5, \"raise\": 5}"),
              "%s", error.message);
    cr_expect(height_at(90, 52) == 80 && height_at(94.5, 47.5) == 0 && height_at(50, 7) < 40);
    cr_expect_eq(building_there(city, 90, 47).footprint->underside, 500);
    cr_assert(city_file_save("again.json", city, NULL) && open_file("again.json"));
    cr_expect_eq(height_at(90, 52), 80);
}

Test(map_proposal, the_editor_corrects_a_building_and_the_file_keeps_that_as_tags) {
    cr_assert(open_town("", ""));
    uint64_t version = city_version(city);
    select_at(10, 7);
    static const Action ACTIONS[] = {ACTION_ADD_STOREY, ACTION_ADD_STOREY, ACTION_REMOVE_STOREY,
                                     ACTION_ROOF,       ACTION_STYLE,      ACTION_COLOUR};
    for (size_t i = 0; i < COUNT_OF(ACTIONS); i++) {
        editor_act(&editor, ACTIONS[i], false);
    }
    cr_assert_str_empty(editor.notice.message);
    Footprint corrected = *building_there(city, 10, 7).footprint;
    cr_expect(corrected.storeys == 5 && corrected.eaves == 1500 &&
              corrected.roof_shape == ROOF_GABLED);
    cr_assert(city_file_save("saved.json", city, NULL));
    cr_expect(strstr(read_file("saved.json").text,
                     "\"removed\": [], \"tags\": {\"h0\": {\"building:levels\": 5, "
                     "\"building:colour\": \"#ffffff\", "
                     "\"building:material\": \"brick\", \"roof:shape\": \"gabled\"}}"));
    for (size_t i = 0; i < COUNT_OF(ACTIONS); i++) {
        editor_act(&editor, ACTION_UNDO, false);
    }
    cr_expect_eq(city_version(city), version);

    cr_assert(open_file("saved.json"));
    const Footprint *opened = building_there(city, 10, 7).footprint;
    cr_expect(opened->eaves == corrected.eaves && opened->roof_height == corrected.roof_height &&
              memcmp(opened->wall_tint, corrected.wall_tint, 3) == 0);
    select_at(10, 7);
    editor_act(&editor, ACTION_RAISE, false);
    cr_expect_eq(height_at(10, 7), floor((corrected.eaves + corrected.roof_height) / 100.0) + 1);
    editor_act(&editor, ACTION_DELETE, false);
    cr_assert(height_at(10, 7) == 0 && city_file_save("saved.json", city, NULL));
    cr_expect(strstr(read_file("saved.json").text, "\"removed\": [\"h0\"]}"));
}

Test(map_proposal, every_material_and_roof_reads_back_as_it_is_written) {
    for (int i = 1; i < FABRIC_COUNT; i++) {
        int roof = i % ROOF_SHAPE_COUNT;
        cr_assert(open_town(textf("\"h0\": {\"roof:material\": \"%s\", \"roof:shape\": \"%s\"}",
                                  FABRIC_NAMES[i], ROOF_SHAPE_NAMES[roof]),
                            ""),
                  "%s", error.message);
        Correction fix = city_entry(city, 0)->correction;
        cr_expect(fix.roof_fabric == i && fix.roof == 1 + roof);
    }
}

Test(map_proposal, tags_for_no_building_are_kept_and_wrong_ones_are_named) {
    cr_assert(open_town("\"way/9\": {\"height\": 7.5}", ""));
    cr_expect(strstr(warning.message, "no building 'way/9'"), "%s", warning.message);
    cr_assert(city_file_save("saved.json", city, NULL));
    cr_expect(strstr(read_file("saved.json").text, "\"way/9\": {\"height\": 7.5}"));
    static const char *const CASES[][2] = {{"\"h0\": {\"height\": \"tall\"}", "h0.height"},
                                           {"\"h0\": {\"height\": -3}", "h0.height"},
                                           {"\"h0\": {\"roof:shap\": \"flat\"}", "roof:shape"},
                                           {"\"h0\": {\"building:colour\": true}", "a colour"},
                                           {"\"h0\": 24", "h0"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        cr_assert_not(open_town(CASES[i][0], ""));
        cr_expect(strstr(error.message, CASES[i][1]), "%s", error.message);
    }
}
