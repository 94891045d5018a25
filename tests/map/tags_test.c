#include "base/scratch.h"
#include "map/small_maps.h"

#include <criterion/criterion.h>

TestSuite(map_tags, .init = maps_enter, .fini = maps_leave);

static const MapBuilding *tagged(const char *properties) {
    return read_features(polygon_feature(properties, box_ring(0, 0, 14, 10)))->buildings.items;
}

Test(map_tags, heights_are_read_as_mappers_write_them) {
    static const struct {
        const char *text;
        double metres; // 0 for missing
    } HEIGHTS[] = {
        {"12", 12},        {"12.13 m", 12.13}, {"12m", 12},     {"12,5", 12.5},   {"40 ft", 12.19},
        {"40'", 12.19},    {"11'4\\\"", 3.45}, {"237;16", 237}, {"16; 237", 237}, {"1,250 ft", 381},
        {"1000", 1000},    {"0", 0},           {"-5", 0},       {"1001", 0},      {"TBD", 0},
        {"12 storeys", 0}, {"1e999", 0},       {"nan", 0},      {"", 0}};
    for (size_t i = 0; i < COUNT_OF(HEIGHTS); i++) {
        BuildingForm form = building_form(tagged(textf("\"height\":\"%s\"", HEIGHTS[i].text)), 1);
        cr_expect_eq(form.guessed, HEIGHTS[i].metres == 0, "%s", HEIGHTS[i].text);
        cr_expect(form.guessed || fabs(form.height - HEIGHTS[i].metres) < 0.001, "%s: %g",
                  HEIGHTS[i].text, form.height);
    }
}

Test(map_tags, each_source_of_height_has_its_turn) {
    static const struct {
        const char *properties;
        double height, min_height;
        RoofShape roof;
    } CASES[] = {
        {"\"est_height\":7,\"building:height\":8,\"height\":9,\"levels\":9", 9, 0, ROOF_FLAT},
        {"\"est_height\":7,\"building:height\":8,\"height\":\"TBD\"", 8, 0, ROOF_FLAT},
        {"\"est_height\":7,\"building:levels\":5", 7, 0, ROOF_FLAT},
        {"\"floors\":2,\"building:levels\":\"53 (75)\",\"building:min_level\":4", 159, 12,
         ROOF_FLAT},
        {"\"num_floors\":2.5,\"min_height\":\"2 m\",\"building:min_level\":1", 7.5, 2, ROOF_FLAT},
        {"\"building_levels\":2,\"roof:shape\":\"mansard\",\"roof:height\":2.5", 8.5, 0,
         ROOF_MANSARD},
        {"\"levels\":2,\"roof:shape\":\"gambrel\",\"roof:levels\":1", 9, 0, ROOF_GAMBREL},
        {"\"height\":20,\"roof:shape\":\"onion\",\"roof:height\":5", 20, 0, ROOF_ONION},
        {"\"height\":5,\"building\":\"roof\"", 5, 4.6, ROOF_FLAT},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        for (uint32_t seed = 1; seed < 4; seed++) {
            BuildingForm form = building_form(tagged(CASES[i].properties), seed);
            cr_expect(!form.guessed && fabs(form.height - CASES[i].height) < 0.001 &&
                          fabs(form.min_height - CASES[i].min_height) < 0.001 &&
                          form.roof == CASES[i].roof,
                      "%s: %g from %g", CASES[i].properties, form.height, form.min_height);
        }
    }
}

Test(map_tags, a_chosen_key_comes_first_and_must_exist) {
    tagged("\"height\":9,\"Hoehe\":\"21,5\"");
    Error error;
    Map *map = map_load(&(MapOptions){"small.geojson", .height_key = "hoehe"}, &error);
    cr_assert(map);
    cr_expect_eq(map->buildings.items[0].traits.height, 21.5F);
    map_release(map);
    cr_expect_null(map_load(&(MapOptions){"small.geojson", .height_key = "hohe"}, &error));
}

Test(map_tags, bare_heights_are_feet_where_the_key_or_the_unit_says_so) {
    static const struct {
        const char *key;
        HeightUnit unit;
        double height, min_height;
    } CASES[] = {{"height_ft", UNIT_UNSTATED, 381, 10}, {"Roof (Feet)", UNIT_UNSTATED, 12, 10},
                 {"top", UNIT_UNSTATED, 900, 10},       {"top", UNIT_FEET, 274.32, 10},
                 {"loft", UNIT_METRES, 50, 10},         {NULL, UNIT_FEET, 30.48, 3.048}};
    tagged("\"height_ft\":1250,\"Roof (Feet)\":\"12 "
           "m\",\"top\":900,\"loft\":50,\"height\":100,\"min_height\":10");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Map *map = map_load(
            &(MapOptions){"small.geojson", CASES[i].key, .height_unit = CASES[i].unit}, NULL);
        cr_assert(map);
        cr_expect_float_eq(map->buildings.items[0].traits.height, CASES[i].height, 1e-3, "%zu", i);
        cr_expect_float_eq(map->buildings.items[0].traits.min_height, CASES[i].min_height, 1e-3,
                           "%zu", i);
        map_release(map);
    }
}

Test(map_tags, colours_directions_and_names) {
    const MapBuilding *building = tagged(
        "\"building:colour\":\"Light Grey\",\"roof:colour\":\"#c30\",\"roof:shape\":\"skillion\","
        "\"roof:direction\":\"SW\",\"roof:material\":\"copper\"");
    cr_expect_eq(building->traits.colour, COLOUR_GIVEN | 0xD3D3D3);
    cr_expect_eq(building->traits.roof_colour, COLOUR_GIVEN | 0xCC3300);
    cr_expect_eq(building->traits.roof_direction, 225);
    cr_expect_eq(building->traits.roof_fabric, FABRIC_COPPER);
    cr_expect_eq(tagged("\"building:colour\":\"reddish\"")->traits.colour, 0);

    const Map *map =
        read_features(polygon_feature("\"name\":\"Töölö\\u001b[2J\xFF<b>\"", box_ring(0, 0, 9, 9)));
    cr_expect_str_eq(map->text.items + map->buildings.items[0].name, "Töölö?[2J?<b>");
}

Test(map_tags, streets_have_their_directions_and_pavements) {
    static const struct {
        const char *properties;
        int one_way, bare_sides;
    } CASES[] = {
        {"\"oneway\":\"yes\",\"sidewalk\":\"no\"", 1, BOTH_SIDES},
        {"\"oneway\":\"-1\",\"sidewalk\":\"left\"", -1, RIGHT_SIDE},
        {"\"oneway\":\"alternating\",\"sidewalk:left\":\"no\"", 0, LEFT_SIDE},
        {"\"oneway\":\"reversible\",\"sidewalk:both\":\"none\"", 0, BOTH_SIDES},
        {"\"junction\":\"roundabout\",\"sidewalk\":\"separate\"", 1, 0},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *street = textf("\"highway\":\"secondary\",%s", CASES[i].properties);
        const Map *map = read_features(textf("%s,%s", polygon_feature("", box_ring(0, 0, 9, 9)),
                                             line_feature(street, "0,20 50,20")));
        LineTraits line = map->lines.items[0].traits;
        cr_expect(line.one_way == CASES[i].one_way && line.bare_sides == CASES[i].bare_sides, "%s",
                  street);
    }
}

// Six by six, of which every `tagged_every`-th has seven levels.
static const Map *district(double side, double pitch, int tagged_every) {
    const char *features = "";
    for (int i = 0; i < 36; i++) {
        const char *tags = tagged_every && i % tagged_every == 0 ? "\"building:levels\":7" : "";
        int column = i % 6, row = i / 6;
        features = textf("%s%s%s", features, i ? "," : "",
                         polygon_feature(tags, box_ring(column * pitch, row * pitch, side, side)));
    }
    return read_features(features);
}

Test(map_tags, guesses_follow_the_surroundings) {
    const Map *suburb = district(11, 35, 0), *centre = district(30, 36, 4),
              *sheds = district(4, 35, 0);
    int varied = 0;
    for (size_t i = 0; i < 36; i++) {
        BuildingForm house = building_form(&suburb->buildings.items[i], 1);
        cr_expect(house.guessed && house.roof != ROOF_FLAT && house.height > 4 &&
                  house.height < 10);
        varied += building_form(&suburb->buildings.items[i], 2).height != house.height;
        BuildingForm block = building_form(&centre->buildings.items[i], 1);
        cr_expect_float_eq(block.height - block.roof_height, 21, 4);
        cr_expect_lt(building_form(&sheds->buildings.items[i], 1).height, 4.5);
    }
    cr_expect_gt(varied, 18);
    cr_expect_eq(centre->counts.guessed_heights, 27);
}
