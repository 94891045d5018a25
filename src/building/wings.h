// A footprint as a few convex parts that overlap, each as large as it can be. They are to a
// footprint what plan_roofs' rectangles are to a plan: each carries a roof, and holds a box of the
// proxy.
#pragma once

#include "base/convex.h"

enum { MAX_FOOTPRINT_POINTS = 4096, MAX_WINGS = 32, NO_EDGE = -1 };

// In centimetres. A side's label is the footprint's edge on whose line it lies, or NO_EDGE.
typedef struct Wings {
    int count;
    Convex items[MAX_WINGS];
} Wings;

// At most `most` of them, largest first. They lie within the polygon, and cover all of it unless it
// is very ragged or only centimetres thick.
void find_wings(const Polygon *polygon, int most, Wings *wings);

// The corners of the smallest rectangle along the axes that holds the polygon.
void polygon_extent(const Polygon *polygon, PointXZ *low, PointXZ *high);
