#include "base/hash.h"
#include "base/scratch.h"
#include "map/small_maps.h"

#include <criterion/criterion.h>

TestSuite(map_sieve, .init = maps_enter, .fini = maps_leave);

#define BUILDING "<tag k='building' v='yes'/>"

static Map *open_box(const char *path, double reach) {
    LonLat low = site_place(-reach, reach), high = site_place(reach, -reach);
    Error error;
    Map *map =
        map_load(&(MapOptions){path, .bbox = {true, low.lon, low.lat, high.lon, high.lat}}, &error);
    cr_assert(map, "%s", error.message);
    return map;
}

// A house, in a wood and a lake and by a road of which no node is anywhere near.
static const char *const NODES = "0,0 9,0 9,9 0,9 -9000,-9000 9000,-9000 9000,9000 -9000,9000 "
                                 "-9000,40 9000,40 8000,0 8009,0 8009,9";

static const char *ways_and_lake(void) {
    return textf("%s%s%s%s%s%s%s%s<relation id='1'><member type='way' ref='5'/><member type='way' "
                 "ref='6'/><member type='way' ref='7'/><member type='way' ref='8'/><tag k='type' "
                 "v='multipolygon'/><tag k='natural' v='water'/></relation>",
                 osm_way(1, "1 2 3 4 1", BUILDING),
                 osm_way(2, "5 6 7 8 5", "<tag k='natural' v='wood'/>"),
                 osm_way(3, "9 10", "<tag k='highway' v='primary'/>"),
                 osm_way(4, "11 12 13 99 11", BUILDING), osm_way(5, "5 6", ""),
                 osm_way(6, "6 7", ""), osm_way(7, "7 8", ""), osm_way(8, "8 5", ""));
}

Test(map_sieve, what_crosses_or_surrounds_the_box_is_kept_in_any_order) {
    const char *nodes = osm_nodes(1, NODES), *ways = ways_and_lake();
    for (int sorted = 0; sorted < 2; sorted++) {
        const Map *whole = read_osm(textf("%s%s", sorted ? nodes : ways, sorted ? ways : nodes));
        Map *part = open_box("small.osm", 50);
        cr_expect(part->digest == whole->digest && part->points.count == whole->points.count);
        cr_expect(part->areas.count == 2 && part->lines.count == 1);
        cr_expect_eq(part->counts.skipped, !sorted, "the broken building far off is not stored");
        map_release(part);
    }
}

Test(map_sieve, a_box_has_all_the_roads_of_the_whole_file) {
    enum { POINTS = 600 };
    for (uint64_t seed = 0; seed < 4; seed++) {
        site = (LonLat){seed % 2 ? 179.999 : 9, seed / 2 ? 70 : -10};
        FILE *file = fopen("roads.osm", "w");
        cr_assert(file);
        fprintf(file, "<osm>%s", osm_nodes(1, "0,0 9,0 9,9"));
        int ids[POINTS];
        for (int i = 0; i < POINTS; i++) {
            uint64_t bits = mix(seed, (uint64_t)i);
            ids[i] = (i ? ids[i - 1] : 3) + (pick(bits, 0, 9) ? 1 : 4090 + i % 9);
            fputs(osm_nodes(ids[i], textf("%d,%d", pick(bits >> 21, -6000, 6000),
                                          pick(bits >> 42, -6000, 6000))),
                  file);
        }
        fputs(osm_way(1, "1 2 3 1", BUILDING), file);
        for (int i = 1; i < POINTS; i++) {
            fputs(osm_way(i + 1, textf("%d %d", ids[i], ids[i / 2]), "<tag k='highway' v='path'/>"),
                  file);
        }
        fputs("</osm>", file);
        cr_assert_eq(fclose(file), 0);
        const Map *whole = open_map("roads.osm");
        Map *part = open_box("roads.osm", 20);
        cr_assert(whole->lines.count > 20 && part->points.count == whole->points.count);
        cr_expect_arr_eq(part->points.items, whole->points.items,
                         whole->points.count * sizeof(MapPoint));
        map_release(part);
    }
}

Test(map_sieve, limits_apply_to_what_is_kept) {
    FILE *file = fopen("two.json", "w");
    cr_assert(file);
    fprintf(file, "%s{\"type\":\"Polygon\",\"coordinates\":[[[0,0]",
            polygon_feature("", box_ring(0, 0, 9, 9)));
    for (int i = 0; i < 5000; i++) {
        fprintf(file, ",[%.7f,%.7f]", cos(i * 0.001) / 100, sin(i * 0.001) / 100);
    }
    fputs("]]}", file);
    cr_assert_eq(fclose(file), 0);
    cr_expect_null(map_load(&(MapOptions){.path = "two.json"}, NULL));
    map_release(open_box("two.json", 50));
}
