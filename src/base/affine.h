// Affine transforms of space: any mix of turning, stretching, shearing, mirroring and moving.
#pragma once

#include "base/bounds.h"

// Where the three unit vectors go, and where the origin does.
typedef struct Affine {
    Vec3 x, y, z, origin;
} Affine;

#define AFFINE_IDENTITY ((Affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

// Upright, with +x turned towards +z by `radians`, which is clockwise seen from above.
static inline Affine affine_upright(Vec3 origin, double radians, double scale) {
    double c = scale * cos(radians), s = scale * sin(radians);
    return (Affine){{c, 0, s}, {0, scale, 0}, {-s, 0, c}, origin};
}

static inline Vec3 affine_vector(const Affine *a, Vec3 v) {
    return vec3_add(vec3_add(vec3_scale(a->x, v.x), vec3_scale(a->y, v.y)), vec3_scale(a->z, v.z));
}

static inline Vec3 affine_point(const Affine *a, Vec3 point) {
    return vec3_add(affine_vector(a, point), a->origin);
}

// `inner` first, then `outer`.
static inline Affine affine_product(const Affine *outer, const Affine *inner) {
    return (Affine){affine_vector(outer, inner->x), affine_vector(outer, inner->y),
                    affine_vector(outer, inner->z), affine_point(outer, inner->origin)};
}

// Negative if it mirrors.
static inline double affine_determinant(const Affine *a) {
    return vec3_dot(vec3_cross(a->x, a->y), a->z);
}

// Of any length, but on the same side of the surface.
static inline Vec3 affine_normal(const Affine *a, Vec3 normal) {
    Affine cofactors = {
        vec3_cross(a->y, a->z), vec3_cross(a->z, a->x), vec3_cross(a->x, a->y), {0, 0, 0}};
    return vec3_scale(affine_vector(&cofactors, normal), affine_determinant(a) < 0 ? -1 : 1);
}

// The length of its longest axis.
static inline double affine_scale(const Affine *a) {
    return sqrt(
        max_real(max_real(vec3_dot(a->x, a->x), vec3_dot(a->y, a->y)), vec3_dot(a->z, a->z)));
}

// The box round a transformed box, by Arvo's method.
static inline Bounds affine_bounds(const Affine *a, const Bounds *box) {
    Vec3 middle = affine_point(a, vec3_lerp(box->min, box->max, 0.5));
    Vec3 half = vec3_scale(vec3_sub(box->max, box->min), 0.5);
    Vec3 reach = {fabs(a->x.x) * half.x + fabs(a->y.x) * half.y + fabs(a->z.x) * half.z,
                  fabs(a->x.y) * half.x + fabs(a->y.y) * half.y + fabs(a->z.y) * half.z,
                  fabs(a->x.z) * half.x + fabs(a->y.z) * half.y + fabs(a->z.z) * half.z};
    return (Bounds){vec3_sub(middle, reach), vec3_add(middle, reach)};
}
