#include "map/cover.h"
#include "map/small_maps.h"

#include <criterion/criterion.h>

TestSuite(map_cut_water, .init = maps_enter, .fini = maps_leave);

// With a house at 0,0, and another at `x`, 0.
static const Map *with_houses(double x, const char *water) {
    return read_osm(textf("%s%s%s%s%s", osm_nodes(1, "0,0 10,0 10,10"),
                          osm_way(1, "1 2 3 1", osm_tags("building=yes")),
                          osm_nodes(4, textf("%g,0 %g,0 %g,10", x, x + 10, x + 10)),
                          osm_way(2, "4 5 6 4", osm_tags("building=yes")), water));
}

static const char *water_of(const char *ways) {
    const char *members = "";
    for (char *end; *ways; ways = end) {
        members = textf("%s<member type='way' ref='%ld'/>", members, strtol(ways, &end, 10));
    }
    return textf("<relation id='1'>%s%s</relation>", members,
                 osm_tags("type=multipolygon natural=water"));
}

static bool is_wet(const Map *map, double x, double z) {
    PointXZ at = in_city(map, x, z);
    return area_at(map, (MapPoint){(int32_t)(at.x * MM), (int32_t)(at.z * MM)}) == AREA_WATER;
}

Test(map_cut_water, a_river_flows_between_its_banks_and_round_its_island) {
    const Map *map = with_houses(
        300, textf("%s%s%s%s%s%s",
                   osm_nodes(10, "60,-300 100,0 60,300 160,-300 200,0 160,300 140,0 160,0 150,20"),
                   osm_way(10, "10 11", ""), osm_way(11, "12 11", ""), osm_way(12, "13 14 15", ""),
                   osm_way(13, "16 17 18 16", ""), water_of("10 11 901 12 902 13")));
    cr_expect(is_wet(map, 120, 0) && is_wet(map, 190, 0));
    cr_expect(is_wet(map, 110, -450) && is_wet(map, 110, 450));
    cr_expect_not(is_wet(map, 80, 0) || is_wet(map, 220, 0) || is_wet(map, 150, 5));
}

Test(map_cut_water, a_lake_carries_on_and_a_pond_does_not) {
    const char *nodes = osm_nodes(10, "200,-300 100,-100 100,100 200,300 -50,0 -60,10 -50,20");
    const char *tags = osm_tags("natural=water");
    const Map *map =
        with_houses(20, textf("%s%s%s", nodes, osm_way(10, "903 904 10 11 12 13 901 902 903", tags),
                              osm_way(11, "905 14 15 16 905", tags)));
    cr_expect(is_wet(map, 150, 0) && is_wet(map, 500, 0) && is_wet(map, -53, 10));
    cr_expect_not(is_wet(map, 50, 0) || is_wet(map, -40, 10) || is_wet(map, -400, 10));
}

Test(map_cut_water, a_lake_that_is_cut_at_a_corner_is_no_right_angle) {
    const Map *map = with_houses(20, textf("%s%s%s", osm_nodes(10, "-120,-40 -90,-90 -40,-120"),
                                           osm_way(10, "10 11 12", ""), water_of("901 10")));
    cr_expect(is_wet(map, -300, -300) && is_wet(map, -400, 40) && is_wet(map, 40, -400));
    cr_expect_not(is_wet(map, -400, 300) || is_wet(map, 300, -400) || is_wet(map, -50, -50));
}

Test(map_cut_water, a_town_on_an_island_stays_dry) {
    const Map *map = with_houses(20, textf("%s%s%s", osm_nodes(10, "-50,-50 90,-50 90,90 -50,90"),
                                           osm_way(10, "10 11 12 13 10", ""), water_of("901 10")));
    cr_expect(is_wet(map, 200, 0) && !is_wet(map, 50, 50));
}
