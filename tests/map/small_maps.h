// Small maps, written in metres about a place on the earth. A failure fails the test.
#pragma once

#include "map/form.h"
#include "map/load.h"
#include "map/map_city.h"

// Where x = 0, z = 0 is. Tests may move it.
extern LonLat site;

// By the ellipsoid's two radii of curvature, and so without the code under test.
LonLat site_place(double x, double z);

// Texts last until the test ends.
PRINTF_LIKE(1, 2) const char *textf(const char *format, ...);

// GeoJSON for a list of x, z pairs, such as "0,0 10,0 10,10".
const char *positions(const char *points);
const char *ring(const char *points);
const char *box_ring(double x, double z, double width, double depth);
const char *polygon_feature(const char *properties, const char *rings);
const char *line_feature(const char *properties, const char *points);

// OpenStreetMap XML: nodes with ids from `first` on, and a way through nodes such as "1 2 3 1".
const char *osm_nodes(int first, const char *points);
const char *osm_way(int id, const char *nodes, const char *tags);
const char *osm_tags(const char *pairs); // from "key=value key=value"

// Maps are released when the test ends. In a build without maps, the test is skipped from here.
Map *open_map(const char *path);
Map *read_features(const char *features); // with commas between them
Map *read_osm(const char *objects);
void expect_map_refused(const char *contents, const char *part);

City *city_of_map(Map *map);

// The place on a map of metres about the site.
PointXZ in_city(const Map *map, double x, double z);
Building building_there(City *city, double x, double z);

void maps_enter(void);
void maps_leave(void);
