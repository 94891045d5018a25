// Polygons to triangles, by ear clipping.
#pragma once

#include "base/array.h"
#include "base/polygon.h"

typedef ARRAY(uint32_t) IndexList;

// Appends three indices of the polygon's points for each triangle, anticlockwise seen from above.
// Points along a straight edge are kept as corners, so neighbours that share them leave no crack.
// Rings that cross are covered only roughly, but never fail. False when memory runs out.
bool triangulate(const Polygon *polygon, IndexList *triangles);
