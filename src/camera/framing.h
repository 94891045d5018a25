// Where to stand, to see a thing whole and not hidden.
#pragma once

#include "base/bounds.h"
#include "city/city.h"

typedef struct Motif {
    Bounds bounds;
    Vec3 heart; // a point of it that matters most, on a roof or on the ground
} Motif;

// The tangents of half the picture's angles.
typedef struct PictureShape {
    double half_width, half_height;
} PictureShape;

PictureShape picture_shape(double fov, int width, int height);

static inline Vec3 motif_centre(const Motif *motif) {
    return vec3_lerp(motif->bounds.min, motif->bounds.max, 0.5);
}

// The nearest eye that has all of it in the picture, with some room, when it looks at the centre
// along a bearing and down by `dip`. It is as far for every bearing.
Vec3 framing_eye(const Motif *motif, PictureShape shape, double bearing, double dip);

typedef struct Vantage {
    double dip;
    double merit; // 1 if all shows from a low angle
} Vantage;

// The lowest view along a bearing that is clear of obstacles and hides little.
Vantage find_vantage(City *city, const Motif *motif, PictureShape shape, double bearing);
