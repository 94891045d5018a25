#include "map/geo.h"

#include "base/text.h"

static const double FARTHEST = 1e6, HIGHEST = 1e6; // metres

// NULL if it has no such prefix.
static const char *after_scheme(const char *text) {
    text = skip_spaces(text);
    return strncasecmp(text, "geo:", 4) == 0 ? text + 4 : NULL;
}

static bool is_on_earth(LonLat position) {
    return fabs(position.lat) <= 90 && fabs(position.lon) <= 180;
}

bool read_lat_lon(const char *text, LonLat *position) {
    double degrees[2] = {0};
    int count = read_decimals(after_scheme(text) ? after_scheme(text) : text, ",", degrees, 2);
    *position = (LonLat){.lat = degrees[0], .lon = degrees[1]};
    return count == 2;
}

bool fail_off_map(const Map *map, LonLat position, Error *error) {
    return fail(error, STATUS_BAD_INPUT,
                "%.7g,%.7g is off the map, whose centre is at %.7g,%.7g (latitude first)",
                position.lat, position.lon, map->frame.centre.lat, map->frame.centre.lon);
}

bool read_geo_point(const char *text, GeoPoint *point) {
    double values[3] = {0};
    bool read = after_scheme(text) && read_decimals(after_scheme(text), ",", values, 3) == 3;
    *point = (GeoPoint){{.lat = values[0], .lon = values[1]}, values[2]};
    return read && is_on_earth(point->position) && fabs(point->height) <= HIGHEST;
}

// Within the map's own size of it, or its surroundings.
static bool is_near(const Map *map, PointXZ place) {
    PointXZ half = in_metres(box_centre(map_box(map)));
    return hypot(place.x - half.x, place.z - half.z) <
           fmin(SURROUNDINGS_METRES + 4 * hypot(half.x, half.z), FARTHEST);
}

bool geo_to_metres(const Map *map, GeoPoint geo, Vec3 *point, Error *error) {
    if (!map) {
        return fail(error, STATUS_BAD_INPUT,
                    "geo: is for maps, as a generated city lies nowhere; name the map");
    }
    PointXZ place = project(&map->projection, geo.position);
    if (!is_near(map, place)) {
        return fail_off_map(map, geo.position, error);
    }
    *point = (Vec3){place.x, terrain_height(&map->terrain, place) + geo.height, place.z};
    return true;
}

GeoText geo_text(const Map *map, Vec3 point) {
    GeoText geo = {""};
    PointXZ place = {point.x, point.z};
    if (map && is_near(map, place) && fabs(point.y) < HIGHEST / 2) {
        LonLat position = unproject(&map->projection, place);
        snprintf(geo.text, sizeof geo.text, "geo:%.9f,%.9f,%.3f", position.lat, position.lon,
                 point.y - terrain_height(&map->terrain, place));
    }
    return geo;
}

bool looks_like_degrees(const Map *map, Vec3 point, GeoPoint *meant) {
    const GeoPoint readings[] = {{{point.y, point.x}, point.z},
                                 {{point.x, point.y}, point.z},
                                 {{point.z, point.x}, point.y},
                                 {{point.x, point.z}, point.y}};
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        *meant = readings[i];
        if (is_on_earth(meant->position) &&
            map_holds(map, project(&map->projection, meant->position))) {
            return true;
        }
    }
    return false;
}
