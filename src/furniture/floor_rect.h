// Rectangles on a floor, at any angle.
#pragma once

#include "base/convex.h"

typedef struct FloorRect {
    PointXZ middle;
    PointXZ front; // a unit vector; a model's z, as xz_left of it is a model's x
    double half_width, half_depth;
} FloorRect;

static inline PointXZ xz_reversed(PointXZ v) {
    return (PointXZ){-v.x, -v.z};
}

// From a rectangle's own x and z, and back.
static inline PointXZ floor_rect_point(const FloorRect *rect, double x, double z) {
    return xz_step(xz_step(rect->middle, xz_left(rect->front), x), rect->front, z);
}

static inline PointXZ floor_rect_own(const FloorRect *rect, PointXZ point) {
    PointXZ offset = xz_sub(point, rect->middle);
    return (PointXZ){xz_dot(offset, xz_left(rect->front)), xz_dot(offset, rect->front)};
}

// 0 inside.
static inline double floor_rect_distance(const FloorRect *rect, PointXZ point) {
    PointXZ own = floor_rect_own(rect, point);
    return xz_length((PointXZ){max_real(fabs(own.x) - rect->half_width, 0),
                               max_real(fabs(own.z) - rect->half_depth, 0)});
}

// By the separating axis test: whether the gap between them is less than `margin`, which may be
// negative.
static inline bool floor_rects_meet(const FloorRect *a, const FloorRect *b, double margin) {
    PointXZ between = xz_sub(a->middle, b->middle);
    double c = fabs(xz_dot(a->front, b->front)), s = fabs(xz_dot(a->front, xz_left(b->front)));
    return fabs(xz_dot(between, b->front)) <
               b->half_depth + c * a->half_depth + s * a->half_width + margin &&
           fabs(xz_dot(between, xz_left(b->front))) <
               b->half_width + c * a->half_width + s * a->half_depth + margin &&
           fabs(xz_dot(between, a->front)) <
               a->half_depth + c * b->half_depth + s * b->half_width + margin &&
           fabs(xz_dot(between, xz_left(a->front))) <
               a->half_width + c * b->half_width + s * b->half_depth + margin;
}

// Whether a round body can get everywhere that it could before `added` stood among the others, but
// for where that now is. They need be only those within three radii of it.
bool floor_rect_leaves_ways(const FloorRect *added, const FloorRect *others, size_t count,
                            double radius);
