#include "base/polygon.h"

static uint32_t ring_of(const Polygon *polygon, uint32_t point) {
    uint32_t ring = 0;
    while (polygon->ring_ends[ring] <= point) {
        ring++;
    }
    return ring;
}

uint32_t polygon_next(const Polygon *polygon, uint32_t point) {
    uint32_t ring = ring_of(polygon, point);
    return point + 1 < polygon->ring_ends[ring] ? point + 1 : ring_start(polygon, ring);
}

uint32_t polygon_previous(const Polygon *polygon, uint32_t point) {
    uint32_t ring = ring_of(polygon, point);
    return (point > ring_start(polygon, ring) ? point : polygon->ring_ends[ring]) - 1;
}

double ring_area(const PointCm *points, uint32_t count) {
    double twice = 0;
    for (uint32_t i = 2; i < count; i++) {
        twice += (double)orientation(points[0], points[i - 1], points[i]);
    }
    return twice / 2;
}

double polygon_area(const Polygon *polygon) {
    double area = 0;
    for (uint32_t ring = 0; ring < polygon->ring_count; ring++) {
        uint32_t start = ring_start(polygon, ring);
        area += ring_area(polygon->points + start, polygon->ring_ends[ring] - start);
    }
    return area;
}

bool polygon_contains(const Polygon *polygon, double x, double z) {
    bool inside = false;
    for (uint32_t ring = 0, i = 0; ring < polygon->ring_count; ring++) {
        for (uint32_t end = polygon->ring_ends[ring], before = end - 1; i < end; before = i++) {
            PointCm a = polygon->points[before], b = polygon->points[i];
            inside ^= edge_crosses_ray(a.x - x, a.z - z, b.x - x, b.z - z);
        }
    }
    return inside;
}
