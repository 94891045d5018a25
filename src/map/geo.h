// Positions on the earth as people write them, which outlast any one download of a map. Numbers
// follow the thread's locale.
#pragma once

#include "base/vec3.h"
#include "map/map.h"

// From LAT,LON or geo:LAT,LON.
bool read_lat_lon(const char *text, LonLat *position);

// Fails, saying where the map is.
bool fail_off_map(const Map *map, LonLat position, Error *error);

typedef struct GeoPoint {
    LonLat position;
    double height; // metres above the ground
} GeoPoint;

#define GEO_FORM "geo:LAT,LON,HEIGHT"

bool read_geo_point(const char *text, GeoPoint *point);

// Refuses a point that is too far to see the map from, and any point if `map` is NULL.
bool geo_to_metres(const Map *map, GeoPoint geo, Vec3 *point, Error *error);

typedef struct GeoText {
    char text[64];
} GeoText;

// To the millimetre. Empty if geo_to_metres would refuse it.
GeoText geo_text(const Map *map, Vec3 point);

// Whether two coordinates of a point in metres are, as degrees, a position on the map. Then `meant`
// is that point.
bool looks_like_degrees(const Map *map, Vec3 point, GeoPoint *meant);
