#include "base/scratch.h"
#include "map/small_maps.h"

#include <criterion/criterion.h>

TestSuite(map_untagged, .init = maps_enter, .fini = maps_leave);

typedef struct Tally {
    uint64_t buildings, parts, areas, left_out;
} Tally;

// Squares on one spot, with these properties in single quotes, come out so in either order.
static void expect_tally(const char *const *properties, size_t count, Tally want) {
    for (size_t backwards = 0; backwards < 2; backwards++) {
        const char *features = "";
        for (size_t i = 0; i < count; i++) {
            const char *own = properties[backwards ? count - 1 - i : i];
            features = textf("%s%s%s", features, i ? "," : "",
                             polygon_feature(own, box_ring(0, 0, 20, 20)));
        }
        char text[8192];
        snprintf(text, sizeof text, "%s", features);
        for (char *at = text; (at = strchr(at, '\''));) {
            *at = '"';
        }
        const Map *map = read_features(text);
        Tally got = {map->counts.buildings, map->counts.parts, map->areas.count,
                     map->counts.left_out};
        cr_expect_arr_eq(&got, &want, sizeof got, "%d, %d, %d, %d for %s", (int)got.buildings,
                         (int)got.parts, (int)got.areas, (int)got.left_out, properties[0]);
    }
}

Test(map_untagged, where_any_polygon_has_a_building_tag_a_building_needs_one) {
    static const char *const POLYGONS[] = {"'building':'school','amenity':'school'",
                                           "'name':'Long Island'",
                                           "'indoor':'room','height':3",
                                           "'natural':'wood','height':20",
                                           "'building':'no'",
                                           "'building:part':'yes'"};
    expect_tally(POLYGONS, COUNT_OF(POLYGONS), (Tally){1, 1, 1, 3});
}

Test(map_untagged, elsewhere_a_height_or_floors_make_a_building) {
    static const char *const POLYGONS[] = {"'layer':-1",
                                           "'landuse':'residential','height':9",
                                           "'water':'pond','floors':2",
                                           "'natural':'water'",
                                           "'landuse':'residential'",
                                           "'building':'no','height':9",
                                           "'building':null,'LandUse':'R1'"};
    expect_tally(POLYGONS, COUNT_OF(POLYGONS), (Tally){4, 0, 1, 2});
}

Test(map_untagged, a_building_id_makes_a_part_only_if_it_names_an_footprint) {
    static const char *const OVERTURE[] = {
        "'id':'b','has_parts':true", "'id':'p','building_id':'b'", "'building_id':'b','height':50",
        "'id':'c','building_id':null"};
    expect_tally(OVERTURE, COUNT_OF(OVERTURE), (Tally){2, 2, 0, 0});
    static const char *const REGISTER[] = {"'id':1,'building_id':2", "'id':2,'building_id':1",
                                           "'building_id':77"};
    expect_tally(REGISTER, COUNT_OF(REGISTER), (Tally){3, 0, 0, 0});
}

Test(map_untagged, overture_s_land_use_and_water_are_ground) {
    static const char *const POLYGONS[] = {
        "'subtype':'residential','class':'house'",
        "'subtype':'education','class':'school'",
        "'subtype':'education','class':'school','has_parts':false",
        "'subtype':'human_made','class':'swimming_pool'",
        "'subtype':'managed','class':'grass'",
        "'subtype':'power','class':'substation','height':4,'source_tags':{}"};
    expect_tally(POLYGONS, COUNT_OF(POLYGONS), (Tally){2, 0, 2, 2});
    expect_tally(POLYGONS, 3, (Tally){3, 0, 0, 0});
}

Test(map_untagged, a_vast_island_before_the_first_tag_is_no_building_past_the_limit) {
    FILE *file = fopen("export", "w");
    cr_assert(file);
    fputs("{\"type\":\"Polygon\",\"coordinates\":[[[0,0]", file);
    for (int i = 0; i < 5000; i++) {
        fprintf(file, ",[%.7f,%.7f]", cos(i * 0.001) / 100, sin(i * 0.001) / 100);
    }
    fprintf(file, "]]}%s", polygon_feature("\"building\":\"yes\"", box_ring(0, 0, 9, 9)));
    cr_assert_eq(fclose(file), 0);
    cr_expect_eq(open_map("export")->counts.buildings, 1);
}
