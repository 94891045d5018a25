// Where the viewer is, and the projection that every part of a frame agrees on.
#pragma once

#include "base/bounds.h"

#include <stdbool.h>

typedef struct Camera {
    Vec3 eye, target;
    double fov; // vertical, in degrees
} Camera;

// A camera and a picture size. Pixel coordinates start at the bottom left, as in GL.
typedef struct Lens {
    Vec3 eye;
    Vec3 right, up, forward; // orthonormal
    double focal;            // pixels that one metre covers, one metre ahead
    double half_height;      // of the whole picture, in metres, one metre ahead
    int width, height;
    double centre_x, centre_y; // the pixel that `forward` points at: the middle, but see lens_part

    // Both are 0 unless it is orthographic: see lens_orthographic.
    double stand_off, depth_range;

    // The ranges of detail stop growing with the picture at some size, and at this many times that
    // through this lens.
    double range_gain;
} Lens;

// Looking straight up or down, -z is the top of the picture. With the target on the eye the
// camera looks along +z.
Lens lens_from(const Camera *camera, int width, int height);

// The parallel projection from the same pose, `span` metres wide. If it looks down it sees all that
// lies between the scene's heights. Otherwise it sees from the eye to just past the scene, as hills
// on the horizon would fill the sky. Its rays start from the picture's plane, `stand_off` ahead of
// a new eye, and run on for `depth_range`. That eye is so far back that whatever judges by
// perspective, as culling and the choice of detail do, need not know.
Lens lens_orthographic(Lens lens, double span, const Bounds *scene);

static inline bool lens_is_orthographic(const Lens *lens) {
    return lens->stand_off > 0;
}

// One of the equal parts of a picture that is `across` times as wide and high, counted from the
// bottom left. Zero is the picture itself.
typedef struct PicturePart {
    int across, column, row;
    int samples; // a side, that will be averaged into each pixel
} PicturePart;

// The lens that draws such a part at this lens's size.
Lens lens_part(Lens lens, PicturePart part);

// How much larger things look than at the default field of view; at least 1.
double lens_zoom(const Lens *lens);

// Where trim has faded away, in metres: by then a sill is less than a pixel high.
static inline double trim_range(const Lens *lens) {
    return fmin(lens->focal / 8, 200 * lens->range_gain);
}

// The direction through a point of the picture, scaled to advance one metre along `forward`.
Vec3 lens_ray(const Lens *lens, double x, double y);

// A world point as pixel x and y, with its distance along `forward` in z.
// The pixel means nothing unless z is positive.
Vec3 lens_project(const Lens *lens, Vec3 point);
