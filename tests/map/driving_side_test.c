#include "map/small_maps.h"

#include <criterion/criterion.h>

TestSuite(map_driving_side, .init = maps_enter, .fini = maps_leave);

static const LonLat LEEDS = {-1.55, 53.8}, PORTO = {-8.61, 41.15};

static bool keeps_left(LonLat place, const char *objects) {
    site = place;
    return read_osm(textf("%s%s%s", osm_nodes(1, "0,0 10,0 10,10 30,0 60,0 60,30 30,30"),
                          osm_way(1, "1 2 3 1", osm_tags("building=yes")), objects))
        ->keeps_left;
}

Test(map_driving_side, the_place_decides_where_the_map_is_silent) {
    static const struct {
        LonLat left, right; // near each other
    } PAIRS[] = {
        {{1.31, 51.13}, {1.86, 50.95}},       // Dover, Calais
        {{130.4, 33.59}, {129.08, 35.18}},    // Fukuoka, Busan
        {{114.17, 22.3}, {114.06, 22.55}},    // Kowloon, Shenzhen
        {{100.5, 13.75}, {104.92, 11.56}},    // Bangkok, Phnom Penh
        {{102.79, 17.41}, {102.6, 17.97}},    // Udon Thani, Vientiane
        {{80.95, 26.85}, {91.13, 29.65}},     // Lucknow, Lhasa
        {{71.57, 34.01}, {69.17, 34.53}},     // Peshawar, Kabul
        {{32.58, 0.32}, {30.06, -1.95}},      // Kampala, Kigali
        {{28.64, -12.97}, {27.48, -11.66}},   // Ndola, Lubumbashi
        {{57.5, -20.16}, {55.45, -20.88}},    // Port Louis, Saint-Denis
        {{-76.79, 18}, {-75.83, 20.02}},      // Kingston, Santiago de Cuba
        {{-77.35, 25.06}, {-80.19, 25.76}},   // Nassau, Miami
        {{174.76, -36.85}, {166.46, -22.27}}, // Auckland, Nouméa
        {{103.85, 1.29}, {125.6, 7.07}},      // Singapore, Davao
    };
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        cr_expect(keeps_left(PAIRS[i].left, ""), "pair %zu", i);
        cr_expect_not(keeps_left(PAIRS[i].right, ""), "pair %zu", i);
    }
}

Test(map_driving_side, tags_beat_roundabouts_and_the_option_beats_all) {
    const char *clockwise =
        osm_way(2, "4 5 6 7 4", osm_tags("highway=primary junction=roundabout"));
    cr_expect(keeps_left(PORTO, clockwise));
    cr_expect_not(keeps_left(
        LEEDS, osm_way(2, "4 7 6 5 4", osm_tags("highway=primary junction=roundabout"))));
    cr_expect_not(keeps_left(
        LEEDS, textf("%s%s", clockwise,
                     osm_way(3, "4 5", osm_tags("highway=primary driving_side=right")))));
    cr_expect(keeps_left(PORTO, "<relation id='1'><tag k='driving_side' v='left'/></relation>"));

    Error error;
    Map *map = map_load(&(MapOptions){"small.osm", .drive = DRIVE_RIGHT}, &error);
    cr_expect(map && !map->keeps_left);
    map_release(map);
}
