#include "base/scratch.h"
#include "map/formats.h"
#include "map/small_maps.h"

#include <criterion/criterion.h>
#include <unistd.h>

TestSuite(map_reading, .init = maps_enter, .fini = maps_leave);

#define BUILDING "<tag k='building' v='yes'/>"
#define MULTIPOLYGON "<tag k='type' v='multipolygon'/>"
static const char SQUARE[] = "0,0 20,0 20,20 0,20";

static double total_area(const Map *map) {
    double area = 0;
    for (size_t i = 0; i < map->buildings.count; i++) {
        area += map->buildings.items[i].area;
    }
    return area;
}

static void expect_area(const Map *map, double area) {
    cr_expect_float_eq(total_area(map), area, area * 0.003, "%g, not %g", total_area(map), area);
}

Test(map_reading, a_wall_has_its_true_length_anywhere) {
    static const LonLat SITES[] = {{30, 0}, {20, 70}, {179.9996, -17}, {-179.9999, 65}, {0, 89}};
    for (size_t i = 0; i < COUNT_OF(SITES); i++) {
        site = SITES[i];
        const Map *map = read_features(polygon_feature("", box_ring(0, 0, 100, 100)));
        MapPath walls = map_path(map, map->buildings.items[0].polygon.first_ring);
        cr_assert_eq(walls.count, 4);
        for (int k = 0; k < 4; k++) {
            MapPoint a = walls.points[k], b = walls.points[(k + 1) % 4];
            cr_expect_float_eq(hypot(a.x - b.x, a.z - b.z), 100 * MM, 100, "at %g", site.lat);
        }
        cr_expect_lt(map->frame.width, 400);
    }
}

Test(map_reading, lengths_hold_at_the_corner_of_the_largest_map) {
    Projection plane = projection_make((LonLat){10, 50}, (PointXZ){0, 0});
    site = unproject(&plane, (PointXZ){150000, 150000});
    PointXZ a = project(&plane, site), b = project(&plane, site_place(70.711, 70.711));
    cr_expect_float_eq(a.x, 150000, 1e-4);
    cr_expect_float_eq(a.z, 150000, 1e-4);
    cr_expect_float_eq(hypot(b.x - a.x, b.z - a.z), 100, 0.06);
    cr_expect(b.x > a.x && b.z > a.z);
}

Test(map_reading, geojson_in_any_form_is_the_same_city) {
    const char *square = ring(SQUARE), *plain = polygon_feature("\"height\":12", square);
    uint64_t digest = read_features(plain)->digest;
    cr_assert_neq(read_features(polygon_feature("\"height\":13", square))->digest, digest);
    const char *named = textf("{\"id\":7,%s", plain + 1);
    const char *forms[] = {
        textf("\xEF\xBB\xBF{\"features\":[%s],\"type\":\"FeatureCollection\"}", plain),
        textf("%s\r\n%s\r\n", plain, line_feature("\"highway\":\"service\"", "0,30 20,30")),
        textf("\x1E%s\n\x1E{\"type\":\"Feature\",\"properties\":null,\"geometry\":null}\n", plain),
        textf("[%s,%s]", named, named),
        polygon_feature("\"height\":12", ring("20,20 20,0 20,0 0,0 0,20")),
        polygon_feature("\"height\":12", positions(SQUARE)),
        polygon_feature("\"HEIGHT\":\" 12 m\",\"LandUse\":\"R1\"", square),
        polygon_feature("\"properties\":{\"Height\":1.2e1},\"sources\":[{\"height\":3}]", square),
        textf("{\"geometry\":{\"coordinates\":[[%s]],\"type\":\"MultiPolygon\"},\"properties\":{"
              "\"height\":12}}",
              square),
        textf("{\"properties\":{\"height\":3},\"crs\":{\"properties\":{\"name\":\"urn:ogc:def:crs:"
              "OGC:1.3:CRS84\"}},\"features\":[%s]}",
              plain),
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        write_file("form", forms[i]);
        const Map *map = open_map("form");
        cr_expect(map->digest == digest && map->counts.repaired == 0, "%s", forms[i]);
    }
}

Test(map_reading, a_projected_system_is_converted_wherever_it_is_named) {
    write_file(
        "utm.json",
        "{\"features\":[{\"geometry\":{\"type\":\"Polygon\",\"coordinates\":"
        "[[[500000,5000000,7],[\"500040\",5000000,7],[500040,5000010,7],[500000,5000010,7]]]}}],"
        "\"crs\":{\"type\":\"name\",\"properties\":{\"name\":\"urn:ogc:def:crs:EPSG::32632\"}}}");
    const Map *map = open_map("utm.json");
    cr_expect_float_eq(map->frame.centre.lon, 9.0003, 1e-4);
    cr_expect_float_eq(map->frame.centre.lat, 45.1535, 1e-4);
    expect_area(map, 400);
}

Test(map_reading, crossed_footprints_are_repaired_and_empty_ones_skipped) {
    const Map *map = read_features(textf("%s,%s", polygon_feature("", ring("0,0 20,20 20,0 0,20")),
                                         polygon_feature("", ring("50,0 60,0 50,0"))));
    cr_expect(map->counts.buildings == 1 && map->counts.repaired == 1 && map->counts.skipped == 1);
    expect_area(map, 200);
}

Test(map_reading, polygons_of_one_building_that_touch_are_joined) {
    const Map *map = read_features(
        textf("{\"geometry\":{\"type\":\"MultiPolygon\",\"coordinates\":[[%s],[%s],[%s]]}}",
              box_ring(0, 0, 10, 10), box_ring(10, 0, 10, 10), box_ring(40, 0, 10, 10)));
    cr_expect(map->counts.buildings == 1 && map->buildings.count == 2);
    expect_area(map, 300);
}

Test(map_reading, osm_in_any_form_is_the_same_city) {
    const char *nodes = osm_nodes(1, SQUARE), *way = osm_way(9, "1 2 3 4 1", BUILDING);
    uint64_t digest = read_osm(textf("%s%s", nodes, way))->digest;
    const char *inline_nodes = "";
    for (int i = 0; i < 5; i++) {
        LonLat at = site_place(i == 1 || i == 2 ? 20 : 0, i == 2 || i == 3 ? 20 : 0);
        inline_nodes = textf("%s<nd lat='%.7f' lon='%.7f'/>", inline_nodes, at.lat, at.lon);
    }
    const char *forms[] = {
        textf("%s%s", way, nodes),
        textf("<node id='1' version='3'%s<node id='1' version='2' visible='false'/>"
              "<node id='1' version='1' lat='60' lon='25'/>%s",
              strstr(nodes, " lat="), way),
        textf("%s%s%s%s%s", way, nodes, way, osm_way(9, "1 2 3 4 1", ""), nodes),
        textf("%s%s", osm_nodes(-4, SQUARE), osm_way(-9, "-1 -2 -3 -4 -1", BUILDING)),
        textf("%s%s<way id='10' action='delete'><nd ref='1'/><nd ref='2'/><nd ref='3'/><nd "
              "ref='1'/>" BUILDING "</way>",
              nodes, way),
        textf("%s%s%s<relation id='1'><member type='way' ref='2'/><member type='way' "
              "ref='1'/>" BUILDING MULTIPOLYGON "</relation>",
              nodes, osm_way(1, "1 2 3", ""), osm_way(2, "1 4 3", "")),
        textf("<way id='1'>%s" BUILDING "</way>", inline_nodes),
        textf("<relation id='1'><member type='way' ref='1'>%s</member>" BUILDING MULTIPOLYGON
              "</relation>",
              inline_nodes),
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const Map *map = read_osm(forms[i]);
        cr_expect(map->digest == digest && map->counts.skipped == 0 && map->credited, "%s",
                  forms[i]);
    }
}

Test(map_reading, courtyards_follow_from_nesting_even_where_they_touch_the_outside) {
    const char *members =
        "<member type='way' ref='2' role='outer'/><member type='way' ref='1' role='inner'/>";
    const char *relation = textf("%s%s<relation id='5'>%s" BUILDING MULTIPOLYGON "</relation>",
                                 osm_nodes(1, SQUARE), osm_way(1, "1 2 3 4 1", ""), members);
    const Map *map = read_osm(textf("%s%s%s", relation, osm_nodes(5, "5,5 15,5 15,15 5,15"),
                                    osm_way(2, "5 6 7 8 5", "")));
    cr_expect_str_eq(map_id_text(map, map->buildings.items).text, "relation/5");
    cr_expect_eq(map->buildings.items[0].polygon.ring_count, 2);
    expect_area(map, 300);
    for (int side = 1; side <= 4; side++) {
        const char *notch = textf("%d %d 5 %d", side, side % 4 + 1, side);
        expect_area(
            read_osm(textf("%s%s%s", relation, osm_nodes(5, "10,10"), osm_way(2, notch, ""))), 300);
    }
}

Test(map_reading, a_clipped_extract_keeps_what_is_whole) {
    const Map *map = read_osm(
        textf("%s%s%s%s%s", osm_nodes(1, SQUARE), osm_nodes(5, "0,30 20,30 60,30 80,30 9000,30"),
              osm_way(1, "1 2 3 4 1", BUILDING), osm_way(2, "1 2 99 4 1", BUILDING),
              osm_way(3, "5 6 98 7 8 9", "<tag k='highway' v='primary'/>")));
    cr_expect(map->counts.buildings == 1 && map->counts.skipped == 1);
    cr_assert_eq(map->lines.count, 2);
    cr_expect_lt(map->frame.width * CELL_METRES, 1000,
                 "the map spans its buildings, not its nodes");
    cr_expect_eq(path_box(map_path(map, map->lines.items[1].path)).max.x, map_box(map).max.x);
}

Test(map_reading, a_box_keeps_buildings_by_their_centres) {
    read_features(textf("%s,%s", polygon_feature("", box_ring(0, 0, 30, 10)),
                        polygon_feature("", box_ring(32, 0, 20, 10))));
    MapOptions options = {"small.geojson", .bbox = {true, 24, 60, site_place(40, 0).lon, 61}};
    Error error;
    Map *map = map_load(&options, &error);
    cr_assert(map);
    expect_area(map, 300);
    map_release(map);
    options.bbox.east = 24.5;
    cr_assert_null(map_load(&options, &error));
    cr_expect(strstr(error.message, "the map spans 24.90000,60.19991,"), "%s", error.message);
}

Test(map_reading, a_compound_system_goes_by_its_horizontal_part) {
    static const char *const NAMES[] = {
        "urn:ogc:def:crs,crs:EPSG::3879,crs:EPSG::3900", "EPSG:3879+3900",
        "/def/crs-compound?1=/def/crs/EPSG/0/3879&2=/def/crs/EPSG/0/3900"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        write_file("a.json",
                   textf("{\"crs\":\"%s\",\"type\":\"Polygon\",\"coordinates\":[[[25500000,"
                         "6673000],[25500004,6673000],[25500000,6673004]]]}",
                         NAMES[i]));
        cr_expect_float_eq(open_map("a.json")->frame.centre.lon, 25, 1e-4, "%s", NAMES[i]);
    }
}

Test(map_reading, other_formats_get_their_name_and_a_way_out) {
    static const char *const FILES[][3] = {
        {"a.fgb", "fgb\3fgb", "FlatGeobuf"},
        {"download", "fgb\3fgb", "FlatGeobuf"},
        {"a.gml", "<FeatureCollection xmlns:gml='http://www.opengis.net/gml'/>", "GML"},
        {"A.CSV", "WKT,height\n", "CSV"},
        {"a.glb", "glTF\2", "glTF"},
        {"a.gltf", "{\"asset\": {}}", "glTF"},
        {"a.city.json", "{\"type\": \"CityJSON\"}", "CityJSON"},
        {"N60E024.hgt", "\1\1", "--elevation"},
        {"a.osm.xz", "\3757zXZ", "unpack it"},
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        write_file(FILES[i][0], FILES[i][1]);
        Error error;
        cr_expect(map_file_recognised(FILES[i][0]), "%s", FILES[i][0]);
        cr_assert_null(map_load(&(MapOptions){.path = FILES[i][0]}, &error));
        cr_expect(strstr(error.message, FILES[i][2]), "%s", error.message);
    }
    write_file("misnamed.csv", polygon_feature("", ring(SQUARE)));
    cr_expect_eq(open_map("misnamed.csv")->counts.buildings, 1);
}

Test(map_reading, what_cannot_be_read_is_named) {
    const char *building = polygon_feature("", ring(SQUARE));
    expect_map_refused("", "empty");
    expect_map_refused("{\"type\":\"FeatureCollection\",\"features\":[]}", "no buildings");
    expect_map_refused(textf("<osm>%s</osm>", osm_way(1, "1 2 3 1", BUILDING)), "lack nodes");
    expect_map_refused("{\"type\":\"Polygon\",\"coordinates\":[[[4e5,5e6],[4e5,5.1e6],[5e5,5e6]]]}",
                       "metres");
    expect_map_refused("{\"type\":\"Polygon\",\"coordinates\":[[[35,129],[35,129.1],[35.1,129]]]}",
                       "swap");
    expect_map_refused(textf("{\"crs\":\"EPSG:999999\",\"features\":[%s]}", building),
                       "EPSG:999999");
    expect_map_refused("{\"version\":0.6,\"elements\":[]}", "[out:xml]");
    expect_map_refused("SQLite format 3", "ogr2ogr");
    expect_map_refused("<html><body>Too many requests</body></html>", "<html>");
    expect_map_refused(textf("{\"features\":[%s,", building), "cut short");
    expect_map_refused(textf("{\"features\":[\n%s\n%s]}", building, building), "line 3");
    expect_map_refused("<osm><node id='1' lat='1' lon='2'/>", "cut short");
    expect_map_refused("<osm><node id='1' lat='1,5' lon='2'/></osm>", "'1,5'");
    expect_map_refused("<osm><remark> runtime error: Query timed out </remark></osm>",
                       "smaller area");
    site.lat += 3;
    expect_map_refused(textf("[%s,%s]", building, polygon_feature("", ring(SQUARE))), "--bbox");
}

Test(map_reading, limits_are_held) {
    enum { CORNERS = 4002, LONG = 9 << 20 };
    char *text = calloc(LONG + 1, 1);
    cr_assert(text);
    expect_map_refused(memset(text, '[', 65), "nested");
    expect_map_refused(textf("[\"%s\"]", (char *)memset(text, 'a', LONG)), "8 MiB");
    for (int i = 0, at = 0; i < CORNERS; i++) {
        at += sprintf(text + at, "%s[%.7f,%.7f]", i ? "," : "", cos(i * 0.0015) / 100,
                      sin(i * 0.0015) / 100);
    }
    expect_map_refused(polygon_feature("", textf("[%s]", text)), "the limit is 4000");
    free(text);
    Error error;
    FILE *huge = fopen("bad", "r+b");
    cr_assert(huge && fseeko(huge, (off_t)3 << 30, SEEK_SET) == 0 && fputc(' ', huge) != EOF &&
              fclose(huge) == 0);
    cr_assert_null(map_load(&(MapOptions){.path = "bad"}, &error));
    cr_expect(strstr(error.message, "2 GiB"), "%s", error.message);
}

Test(map_reading, maps_are_told_from_city_files) {
    write_file("map", "<?xml version='1.0'?><osm/>");
    write_file("a.json", "{\"type\": \"FeatureCollection\"}");
    write_file("city.json", "{\"map\": {\"file\": \"a.json\"}}");
    cr_expect(map_file_recognised("map") && map_file_recognised("a.json") &&
              map_file_recognised("TOWN.OSM.PBF"));
    cr_expect_not(map_file_recognised("city.json"));
}
