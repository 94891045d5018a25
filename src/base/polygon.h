// Polygons on the ground, in whole centimetres, so that every test of a side is exact.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Within a polygon no two are more than 10,000 km apart.
typedef struct PointCm {
    int32_t x, z;
} PointCm;

// An outer ring, then its holes. The inside is to the left of every edge as seen from above, so the
// outer ring runs anticlockwise and holes clockwise. Edge i starts at point i, and a ring does not
// repeat its first point. Rings may touch at points, and do not cross.
typedef struct Polygon {
    const PointCm *points;
    const uint32_t *ring_ends; // one past each ring's last point
    uint32_t ring_count;
} Polygon;

static inline uint32_t polygon_point_count(const Polygon *polygon) {
    return polygon->ring_count ? polygon->ring_ends[polygon->ring_count - 1] : 0;
}

static inline uint32_t ring_start(const Polygon *polygon, uint32_t ring) {
    return ring ? polygon->ring_ends[ring - 1] : 0;
}

// The points after and before one in its ring.
uint32_t polygon_next(const Polygon *polygon, uint32_t point);
uint32_t polygon_previous(const Polygon *polygon, uint32_t point);

static inline bool points_equal(PointCm a, PointCm b) {
    return a.x == b.x && a.z == b.z;
}

// Twice the triangle's area: positive if it runs anticlockwise seen from above.
static inline int64_t orientation(PointCm a, PointCm b, PointCm c) {
    return (int64_t)(b.z - a.z) * (c.x - a.x) - (int64_t)(b.x - a.x) * (c.z - a.z);
}

// In square centimetres. A ring's is negative if it runs clockwise.
double ring_area(const PointCm *points, uint32_t count);
double polygon_area(const Polygon *polygon);

// The crossing number test, for rings of any kind of point: a ring holds a place if a ray from it
// towards +x crosses an odd number of edges. The edge's ends count from the place.
static inline bool edge_crosses_ray(double from_x, double from_z, double to_x, double to_z) {
    return (from_z > 0) != (to_z > 0) && (from_x * to_z - to_x * from_z) * (to_z - from_z) > 0;
}

// On an edge either answer may be given.
bool polygon_contains(const Polygon *polygon, double x, double z);
