// Seeded polygons of the kinds that maps hold, at any angle.
#pragma once

#include "base/polygon.h"

typedef enum SampleKind {
    SAMPLE_RECTANGLE,
    SAMPLE_WINGED,    // square corners, with wings and small jogs
    SAMPLE_COURTYARD, // with holes
    SAMPLE_ROUND,
    SAMPLE_STAR, // concave, with spikes
    SAMPLE_SLIVER,
    SAMPLE_TOUCHING, // holes that touch the outer ring and each other
    SAMPLE_CROSSING, // not a polygon at all: its edges cross
    SAMPLE_KINDS,
} SampleKind;

enum { MAX_SAMPLE_POINTS = 160 };

// Its polygon points into it. No coordinate is negative or above SAMPLE_SIDE_CM.
enum { SAMPLE_SIDE_CM = 9000 };
typedef struct SamplePolygon {
    Polygon polygon;
    PointCm points[MAX_SAMPLE_POINTS];
    uint32_t ring_ends[8];
} SamplePolygon;

void sample_polygon(SampleKind kind, uint64_t seed, SamplePolygon *sample);
