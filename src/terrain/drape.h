// Lays flat things on the terrain, by cutting them along its triangles.
#pragma once

#include "terrain/terrain.h"

// Takes a planar, convex polygon. False stops the draping.
typedef bool (*DrapeVisitor)(void *context, const Vec3 *corners, int count);

typedef struct Drape {
    const Terrain *terrain;
    PointXZ origin; // in the city; corners are metres from here
    // Leaves out bumps that are lower than this. Tiles still meet, whatever the tolerance of each.
    int tolerance_cm;
    DrapeVisitor visit;
    void *context;
} Drape;

enum { MOST_DRAPED_CORNERS = 48, MOST_PIECE_CORNERS = MOST_DRAPED_CORNERS + 8 };

// The polygon is convex, and its heights count from the ground. Those of its pieces are absolute.
bool drape_polygon(const Drape *drape, const Vec3 *corners, int count);
