// What stands where, as tags say or imply.
#include "building/footprint.h"
#include "map/small_maps.h"
#include "mesh/specimen.h"

#include <criterion/criterion.h>

TestSuite(map_forms, .init = maps_enter, .fini = maps_leave);

static const char *way(int id, const char *points, const char *tags) {
    int first = 100 * id;
    const char *nodes = textf("%d", first);
    for (const char *at = strchr(points, ' '); at; at = strchr(at + 1, ' ')) {
        nodes = textf("%s %d", nodes, ++first);
    }
    return textf("%s%s", osm_nodes(100 * id, points), osm_way(id, nodes, osm_tags(tags)));
}

static const char *box(int id, double x, double z, double width, double depth, const char *tags) {
    int n = 100 * id;
    return textf("%s%s",
                 osm_nodes(n, textf("%g,%g %g,%g %g,%g %g,%g", x, z, x + width, z, x + width,
                                    z + depth, x, z + depth)),
                 osm_way(id, textf("%d %d %d %d %d", n, n + 1, n + 2, n + 3, n), osm_tags(tags)));
}

typedef struct Column {
    double bottom, top; // 0 where nothing stands
} Column;

static Column column_at(const Map *map, double x, double z) {
    PointXZ place = in_city(map, x, z);
    MapPoint point = {(int32_t)(place.x * MM), (int32_t)(place.z * MM)};
    Column column = {0, 0};
    for (size_t i = 0; i < map->buildings.count; i++) {
        const MapBuilding *building = &map->buildings.items[i];
        if (!building->hidden && map_polygon_contains(map, &building->polygon, point)) {
            BuildingForm form = building_form(building, 1);
            column.bottom =
                column.top > 0 ? min_real(column.bottom, form.min_height) : form.min_height;
            column.top = max_real(column.top, form.height);
        }
    }
    return column;
}

static void expect_column(const Map *map, double x, double z, Column wanted, const char *what) {
    Column found = column_at(map, x, z);
    cr_expect(fabs(found.bottom - wanted.bottom) < 0.03 && fabs(found.top - wanted.top) < 0.03,
              "%s: %g to %g at %g,%g", what, found.bottom, found.top, x, z);
}

static const struct {
    const char *tags;
    Column column;
} SINGLES[] = {
    {"building=yes levels=2 roof:shape=skillion roof:angle=45 roof:direction=90", {0, 26}},
    {"building=yes levels=2 roof:shape=skillion roof:angle=45 roof:direction=0", {0, 16}},
    {"building=yes levels=2 roof:shape=gabled roof:angle=45", {0, 11}},
    {"building=yes levels=2 roof:shape=gabled roof:angle=45 roof:orientation=across", {0, 16}},
    {"building=yes levels=2 roof:shape=mansard roof:angle=70", {0, 10}},
    {"building=bridge min_height=8 building:levels=2", {8, 14}},
    {"building=bridge height=3", {5.5, 8.5}},
    {"building=bridge layer=1", {5.5, 8.5}},
    {"building=yes building:min_level=2 building:levels=1", {6, 9}},
    {"building=yes wall=no height=5", {4.6, 5}},
    {"building=yes layer=-1 building:levels=2 building:levels:underground=1", {0, 6}},
    {"building=yes building:levels=0 building:levels:underground=2", {0, 0}},
    {"building=yes parking=underground", {0, 0}},
    {"building=proposed height=20", {0, 0}},
    {"building=yes demolished=yes", {0, 0}},
    {"man_made=chimney height=70", {0, 70}},
    {"man_made=storage_tank", {0, 10}},
    {"building=chimney height=30", {0, 30}},
    {"barrier=city_wall area=yes", {0, 7}},
};

Test(map_forms, tags_imply_heights) {
    for (size_t i = 0; i < COUNT_OF(SINGLES); i++) {
        const Map *map = read_osm(textf("%s%s", box(1, 0, 0, 20, 10, SINGLES[i].tags),
                                        box(2, 50, 0, 9, 9, "building=yes")));
        expect_column(map, 10, 5, SINGLES[i].column, SINGLES[i].tags);
    }
}

// City files hold the digest, and camera paths are in metres from the corner.
Test(map_forms, the_frame_and_the_digest_are_of_all_that_is_tagged_as_a_building) {
    const char *objects = box(50, -300, 0, 9, 9, "building=razed");
    for (int i = 0; i < (int)COUNT_OF(SINGLES); i++) {
        objects = textf("%s%s", objects, box(i + 1, 30 * i, 0, 20, 10, SINGLES[i].tags));
    }
    const Map *map = read_osm(objects);
    cr_expect_eq(map->digest, UINT64_C(0x8cb116c94d84181e));
    cr_expect(map->frame.width == 598 && map->frame.depth == 328);
    cr_expect_eq(map->counts.buildings, 12);
}

Test(map_forms, parts_take_heights_and_leave_openings) {
    static const struct {
        const char *footprint, *part;
        double x, width; // of the part, which has the footprint's depth
        Column under_it, beside_it;
    } CASES[] = {
        {"building:levels=7", "building:part=yes", 0, 10, {0, 21}, {0, 21}},
        {"height=15", "building:part=yes min_height=4 height=15", 12, 5, {4, 15}, {0, 15}},
        {"height=15", "building:part=roof height=4", 0, 5, {3.6, 4}, {0, 15}},
        {"height=90", "building:part=yes min_height=20 height=90", 12, 5, {0, 90}, {0, 20}},
        {"height=12",
         "building:part=roof roof:shape=gabled min_height=9 height=12",
         0,
         30,
         {0, 12},
         {0, 12}},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const Map *map = read_osm(
            textf("%s%s", box(1, 0, 0, 30, 10, textf("building=yes %s", CASES[i].footprint)),
                  box(2, CASES[i].x, 0, CASES[i].width, 10, CASES[i].part)));
        expect_column(map, CASES[i].x + 2, 5, CASES[i].under_it, CASES[i].part);
        expect_column(map, 28, 5, CASES[i].beside_it, CASES[i].part);
    }
}

Test(map_forms, a_passage_opens_only_the_building_that_it_goes_through) {
    const Map *map =
        read_osm(textf("%s%s%s", box(1, 0, 0, 30, 10, "building=yes height=15"),
                       box(2, 0, 10, 30, 10, "building=yes height=9"),
                       way(3, "13,0 17,10", "highway=service tunnel=building_passage")));
    expect_column(map, 15, 5, (Column){4.2, 15}, "the passage");
    expect_column(map, 20, 5, (Column){0, 15}, "beside it");
    expect_column(map, 17, 10.5, (Column){0, 9}, "beyond it");
    cr_expect_eq(map->counts.buildings, 2);
}

Test(map_forms, walls_have_gates_and_points_have_footprints) {
    LonLat at = site_place(60, 40), indoors = site_place(5, 45);
    const Map *map =
        read_osm(textf("%s%s%s<node id='1' lon='%.7f' lat='%.7f'>%s</node><node id='2' lon='%.7f' "
                       "lat='%.7f'>%s</node>",
                       box(1, 0, 40, 10, 10, "building=yes height=6"),
                       way(2, "0,0 100,0 100,30", "barrier=city_wall height=9 width=2"),
                       way(3, "50,-20 50,20", "highway=residential"), at.lon, at.lat,
                       osm_tags("man_made=chimney height=40"), indoors.lon, indoors.lat,
                       osm_tags("man_made=mast")));
    expect_column(map, 20, 0.9, (Column){0, 9}, "the wall");
    expect_column(map, 100.9, -0.9, (Column){0, 9}, "its corner");
    expect_column(map, 20, 1.1, (Column){0, 0}, "beside it");
    expect_column(map, 50, 0, (Column){4.2, 9}, "its gate");
    expect_column(map, 60, 40, (Column){0, 40}, "the chimney");
    expect_column(map, 5, 45, (Column){0, 6}, "the mast on a roof");
    cr_expect_eq(map->counts.buildings, 1);
}

Test(map_forms, a_houseboat_floats_and_a_boathouse_reaches_the_water) {
    City *city = city_of_map(read_osm(textf("%s%s%s", box(1, 0, 0, 50, 50, "natural=water"),
                                            box(2, 10, 10, 12, 5, "building=houseboat height=3"),
                                            box(3, 45, 10, 12, 5, "building=boathouse height=3"))));
    Building boat = building_there(city, 15, 12), house = building_there(city, 50, 12);
    cr_expect_float_eq(building_base(&boat), WATER_CM / 100.0, 0.01);
    cr_expect(building_base(&house) == 0 && building_foundation(&house) >= -WATER_CM / 100.0);
}

static double roof_at(const char *tags, const char *holes, double x, double z) {
    Map *map = read_features(polygon_feature(textf("\"height\":10,\"roof:height\":4,%s", tags),
                                             textf("%s%s", box_ring(0, 0, 20, 10), holes)));
    Specimen specimen = {.building = building_there(city_of_map(map), 1, 1)};
    Solid solid = solid_of(&specimen, (MeshOptions){.detail = DETAIL_SHELL});
    PointXZ at = in_city(map, x, z);
    Lot lot = specimen.building.lot;
    Vec3 above = {(at.x - lot.x * CELL_METRES) * 100, 2000, (at.z - lot.z * CELL_METRES) * 100};
    SelectionContext sight = solid_sight(&solid, (Ray){above, {0, -1, 0}});
    double height = sight.seen ? (above.y - sight.distance) / 100 : -1;
    solid_free(&solid);
    return height;
}

Test(map_forms, roofs_have_their_shapes) {
    static const struct {
        const char *tags;
        double x, z, height;
    } CASES[] = {
        {"\"roof:shape\":\"round\"", 0.5, 2.5, 9.5},
        {"\"roof:shape\":\"gambrel\"", 0.5, 1.5, 8.7},
        {"\"roof:shape\":\"mansard\"", 1.1, 5, 9.05},
        {"\"roof:shape\":\"half-hipped\"", 0.1, 5.01, 8.2},
        {"\"roof:shape\":\"side_hipped\",\"roof:direction\":\"W\"", 0.1, 5.01, 6.3},
        {"\"roof:shape\":\"side_hipped\",\"roof:direction\":\"W\"", 19.9, 5.01, 10},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        double height = roof_at(CASES[i].tags, "", CASES[i].x, CASES[i].z);
        cr_expect_float_eq(height, CASES[i].height, 0.1, "%s: %g", CASES[i].tags, height);
    }
    const char *hole = textf(",%s", box_ring(8, 4, 4, 2));
    cr_expect_float_eq(roof_at("\"roof:shape\":\"dome\"", hole, 7.9, 5.01), 10, 0.1);
    cr_expect_float_eq(roof_at("\"roof:shape\":\"dome\"", hole, 12.1, 5.01), 10, 0.1);
    cr_expect_lt(roof_at("\"roof:shape\":\"dome\"", hole, 10, 5.01), 0);
}
