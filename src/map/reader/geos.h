// GEOS as the reader uses it. Coordinates are the map's x and z, in millimetres. A failure gives
// NULL, which every function here passes on, so that a chain of them is checked once.
#pragma once

#include "map/map.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

typedef GEOSContextHandle_t Geos;
typedef ARRAY(GEOSGeometry *) GeosList;
typedef ARRAY(MapPolygon) MapPolygons;

void geos_free(Geos geos, GEOSGeometry *geometry);

// Appends a geometry, which the list then owns. False, having freed it, if either fails.
bool geos_push(Geos geos, GeosList *list, GEOSGeometry *geometry);
void geos_free_list(Geos geos, GeosList *list);

GEOSGeometry *geos_line(Geos geos, MapPath path);
GEOSGeometry *geos_filled(Geos geos, MapPath ring);
GEOSGeometry *geos_rectangle(Geos geos, MapBox box);
GEOSGeometry *geos_box_edges(Geos geos, MapBox box);
GEOSGeometry *geos_polygon(Geos geos, const Map *map, const MapPolygon *polygon);

// These empty the list or free the geometry that they are given.
GEOSGeometry *geos_union(Geos geos, GeosList *list);
GEOSGeometry *geos_faces(Geos geos, GeosList *lines); // the polygons that they enclose
GEOSGeometry *geos_repair(Geos geos, GEOSGeometry *geometry);

// Calls `visit` for each polygon within a geometry of any kind, until it returns false.
typedef bool (*GeosVisitor)(void *context, const GEOSGeometry *polygon);
bool geos_visit_polygons(Geos geos, const GEOSGeometry *geometry, GeosVisitor visit, void *context);

// Appends a geometry's polygons to the map's paths and to `stored`, but for specks.
bool geos_store(Geos geos, const GEOSGeometry *geometry, Map *map, MapPolygons *stored);
