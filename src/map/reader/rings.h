// Building the map's paths, and measuring its polygons. False means that memory ran out.
#pragma once

#include "base/polygon.h"
#include "map/map.h"

// Of a draft's point that is in the plane. What lies thousands of kilometres off is pulled in, as
// it is about to be cut away.
MapPoint map_point(LonLat point);

// Adds to the open path, unless the point is the same as the last.
bool add_point(Map *map, MapPoint point);

// The points that have been added since the last path ended.
MapPath open_path(const Map *map);

// Ends the open path as the polygon's next ring, or drops it if it has under three corners. However
// a ring was listed, it is kept the same way round and from the same corner.
bool end_ring(Map *map, MapPolygon *polygon);

// Ends the open path as a line of the map, or drops it if it is a single point.
bool end_line(Map *map, LineTraits traits);

// Forgets this path and all later ones.
void drop_paths(Map *map, uint32_t first);

// Counts the pairs of edges that cross or touch, but stops once past `limit`.
int count_crossings(const Map *map, const MapPolygon *polygon, int limit);

// Sets the area, the breadth and the centre from the polygon.
void measure_building(const Map *map, MapBuilding *building);

// A polygon as a footprint has it, in centimetres from the least corner of its box.
enum { MOST_SMALL_CORNERS = 256 };
typedef struct SmallPolygon {
    Polygon polygon; // which points into the rest
    PointCm points[MOST_SMALL_CORNERS];
    uint32_t ends[MOST_SMALL_CORNERS];
} SmallPolygon;

// False if it has too many corners.
bool small_polygon(const Map *map, const MapPolygon *polygon, SmallPolygon *small);

// The side of the frame, clockwise from north, by which the loose end of a shore leaves: the
// nearest, favouring those that it was heading for, or the one that it is beyond.
int exit_side(MapBox frame, MapPoint end, MapPoint from);

// The point moved straight to such a side.
MapPoint on_side(MapBox box, int side, MapPoint point);

// A shore from a loose end to a side of a box. It sets out as it was heading from `from`, then
// turns for the side, and winds as it goes.
enum { LEAD_POINTS = 32 };
void wind_to_side(MapBox box, int side, MapPoint end, MapPoint from, MapPoint lead[LEAD_POINTS]);

static inline bool same_point(MapPoint a, MapPoint b) {
    return a.x == b.x && a.z == b.z;
}
