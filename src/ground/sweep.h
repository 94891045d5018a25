// A polygon overlay by plane sweep, as in Vatti's clipper, for all layers at once. What shows is
// triangulated on the way, as monotone polygons. Regions share every corner of their common edges,
// so there are no cracks. Corners that nearly meet can only add slivers, and nothing fails but
// memory.
#pragma once

#include "base/array.h"
#include "base/rotation.h"

#include <stdint.h>

// A layer is present wherever its rings wind round a place a positive number of times.
typedef struct LayerRing {
    size_t first, count; // of its points
    int layer;           // below 32
} LayerRing;

// Only the regions that have the FILLED bit get triangles.
enum { NO_REGION = 0, FILLED = 1 << 30 };

typedef struct SweepSink {
    void *context;
    // Names what shows where these layers, a bit for each, are present. NO_REGION for none.
    uint32_t (*region)(void *context, uint32_t layers);
    // Anticlockwise seen from above.
    void (*triangle)(void *context, uint32_t region, const PointXZ corners[3]);
    // A step along which two regions meet.
    void (*border)(void *context, PointXZ from, PointXZ to, uint32_t left, uint32_t right);
} SweepSink;

// Points are in centimetres, within a few kilometres of the origin. False when memory runs out.
bool sweep_rings(const PointXZ *points, const LayerRing *rings, size_t ring_count,
                 const SweepSink *sink);
