// An axis-aligned box in space.
#pragma once

#include "base/numbers.h"
#include "base/vec3.h"

typedef struct Bounds {
    Vec3 min, max;
} Bounds;

// Which a union leaves out.
#define NO_BOUNDS ((Bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline Bounds bounds_union(const Bounds *a, const Bounds *b) {
    return (Bounds){
        {min_real(a->min.x, b->min.x), min_real(a->min.y, b->min.y), min_real(a->min.z, b->min.z)},
        {max_real(a->max.x, b->max.x), max_real(a->max.y, b->max.y), max_real(a->max.z, b->max.z)},
    };
}
