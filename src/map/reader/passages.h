// Ways that run through or beneath buildings, and what is left standing around them.
#pragma once

#include "map/reader/geos.h"

// Sets whether a line of one of these kinds, a bit for each, runs through a polygon on the ground,
// without being tagged as a passage. The lines must be indexed. False when memory runs out.
bool way_beneath(const Map *map, const MapPolygon *polygon, unsigned kinds, bool *found);

// Adds a building like this one on each of a geometry's polygons that is broad enough.
bool add_remainders(Map *map, Geos geos, MapBuilding like, const GEOSGeometry *geometry);
