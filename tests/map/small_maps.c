#include "map/small_maps.h"

#include "base/scratch.h"

#include <criterion/criterion.h>
#include <stdarg.h>

LonLat site = {24.9, 60.2};

static ARRAY(char *) texts;
static ARRAY(Map *) maps;
static ARRAY(City *) cities;

void maps_enter(void) {
    scratch_enter();
}

void maps_leave(void) {
    for (size_t i = 0; i < cities.count; i++) {
        city_destroy(cities.items[i]);
    }
    for (size_t i = 0; i < maps.count; i++) {
        map_release(maps.items[i]);
    }
    for (size_t i = 0; i < texts.count; i++) {
        free(texts.items[i]);
    }
    array_free(&cities);
    array_free(&maps);
    array_free(&texts);
    scratch_leave();
}

LonLat site_place(double x, double z) {
    double e2 = 0.00669438, w = sqrt(1 - e2 * pow(sin(radians(site.lat)), 2));
    double across = 6378137 / w * cos(radians(site.lat)), along = 6378137 * (1 - e2) / pow(w, 3);
    return (LonLat){remainder(site.lon + x / radians(across), 360), site.lat - z / radians(along)};
}

const char *textf(const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    cr_assert(length >= 0 && array_push(&texts, text));
    return text;
}

static bool next_place(const char **points, LonLat *place) {
    char *end;
    double x = strtod(*points, &end);
    if (*end != ',') {
        return false;
    }
    *place = site_place(x, strtod(end + 1, &end));
    *points = end;
    return true;
}

const char *positions(const char *points) {
    const char *text = "";
    for (LonLat place; next_place(&points, &place);) {
        text = textf("%s%s[%.10f,%.10f]", text, *text ? "," : "", place.lon, place.lat);
    }
    return textf("[%s]", text);
}

const char *ring(const char *points) {
    return positions(textf("%s %.*s", points, (int)strcspn(points, " "), points));
}

const char *box_ring(double x, double z, double width, double depth) {
    return ring(
        textf("%f,%f %f,%f %f,%f %f,%f", x, z, x + width, z, x + width, z + depth, x, z + depth));
}

static const char *feature(const char *properties, const char *type, const char *coordinates) {
    return textf("{\"type\":\"Feature\",\"properties\":{%s},\"geometry\":{\"type\":\"%s\","
                 "\"coordinates\":%s}}",
                 properties, type, coordinates);
}

const char *polygon_feature(const char *properties, const char *rings) {
    return feature(properties, "Polygon", textf("[%s]", rings));
}

const char *line_feature(const char *properties, const char *points) {
    return feature(properties, "LineString", positions(points));
}

const char *osm_nodes(int first, const char *points) {
    const char *text = "";
    for (LonLat place; next_place(&points, &place); first++) {
        text =
            textf("%s<node id='%d' lat='%.7f' lon='%.7f'/>\n", text, first, place.lat, place.lon);
    }
    return text;
}

const char *osm_way(int id, const char *nodes, const char *tags) {
    const char *text = "";
    for (char *end; *nodes; nodes = end) {
        text = textf("%s<nd ref='%ld'/>", text, strtol(nodes, &end, 10));
    }
    return textf("<way id='%d'>%s%s</way>\n", id, text, tags);
}

const char *osm_tags(const char *pairs) {
    const char *text = "";
    char key[64], value[64];
    for (int used; sscanf(pairs, " %63[^=]=%63s%n", key, value, &used) == 2; pairs += used) {
        text = textf("%s<tag k='%s' v='%s'/>", text, key, value);
    }
    return text;
}

Map *open_map(const char *path) {
    Error error;
    Map *map = map_load(&(MapOptions){.path = path}, &error);
    if (!map && strstr(error.message, "built without maps")) {
        cr_skip_test("built without maps");
    }
    cr_assert(map, "%s", error.message);
    cr_assert(array_push(&maps, map));
    return map;
}

Map *read_features(const char *features) {
    write_file("small.geojson",
               textf("{\"type\":\"FeatureCollection\",\"features\":[%s]}", features));
    return open_map("small.geojson");
}

Map *read_osm(const char *objects) {
    write_file("small.osm",
               textf("<?xml version='1.0'?>\n<osm version='0.6'>\n%s</osm>\n", objects));
    return open_map("small.osm");
}

void expect_map_refused(const char *contents, const char *part) {
    write_file("bad", contents);
    Error error;
    cr_assert_null(map_load(&(MapOptions){.path = "bad"}, &error), "read: %.200s", contents);
    cr_expect_eq(error.status, STATUS_BAD_INPUT, "%s", error.message);
    cr_expect(strstr(error.message, part), "no '%s' in: %s", part, error.message);
}

City *city_of_map(Map *map) {
    Error error;
    CityOptions options = map_city_options(map, 1);
    City *city = map_city_create(map, &options, &error);
    cr_assert(city, "%s", error.message);
    cr_assert(array_push(&cities, city));
    return city;
}

PointXZ in_city(const Map *map, double x, double z) {
    PointXZ point = project(&map->projection, site_place(x, z));
    return (PointXZ){point.x, point.z};
}

Building building_there(City *city, double x, double z) {
    Building building;
    cr_assert(city_building_at_place(city, in_city(city_map(city), x, z), &building),
              "none at %g,%g", x, z);
    return building;
}
