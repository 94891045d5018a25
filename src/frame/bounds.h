// Axis-aligned boxes in world metres, and the view frustum that they are tested against.
#pragma once

#include "base/bounds.h"
#include "base/numbers.h"
#include "frame/camera.h"

// To the nearest point of the box; 0 inside it.
static inline double bounds_distance(const Bounds *bounds, Vec3 point) {
    Vec3 nearest = {clamp_real(point.x, bounds->min.x, bounds->max.x),
                    clamp_real(point.y, bounds->min.y, bounds->max.y),
                    clamp_real(point.z, bounds->min.z, bounds->max.z)};
    return vec3_length(vec3_sub(nearest, point));
}

static inline Bounds bounds_grown(const Bounds *bounds, double margin) {
    Vec3 all_round = {margin, margin, margin};
    return (Bounds){vec3_sub(bounds->min, all_round), vec3_add(bounds->max, all_round)};
}

// All that the box passes through as it moves by `sweep`.
static inline Bounds bounds_swept(const Bounds *bounds, Vec3 sweep) {
    return bounds_union(bounds,
                        &(Bounds){vec3_add(bounds->min, sweep), vec3_add(bounds->max, sweep)});
}

// The four side planes, which pass through the eye. There is no far plane.
typedef struct Frustum {
    Vec3 eye;
    Vec3 inward[4];
} Frustum;

Frustum frustum_from(const Lens *lens);

// False only if the box is wholly outside.
bool frustum_touches(const Frustum *frustum, const Bounds *bounds);

// Whether the box is wholly inside.
bool frustum_contains(const Frustum *frustum, const Bounds *bounds);

// As frustum_touches, for a box that moves by `sweep`.
bool frustum_touches_swept(const Frustum *frustum, const Bounds *bounds, Vec3 sweep);

// Pixels x0 <= x < x1 and y0 <= y < y1.
typedef struct PixelRect {
    int x0, y0, x1, y1;
} PixelRect;

static inline bool pixel_rect_empty(PixelRect rect) {
    return rect.x0 >= rect.x1 || rect.y0 >= rect.y1;
}

static inline PixelRect pixel_rect_overlap(PixelRect a, PixelRect b) {
    return (PixelRect){max_int(a.x0, b.x0), max_int(a.y0, b.y0), min_int(a.x1, b.x1),
                       min_int(a.y1, b.y1)};
}

// The pixels whose centres the box may cover, and its least and greatest distance along the lens's
// `forward`.
PixelRect bounds_on_screen(const Bounds *bounds, const Lens *lens, double *nearest,
                           double *farthest);
