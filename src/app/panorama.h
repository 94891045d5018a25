// An equirectangular picture, resampled from the six faces of a cube. The faces overlap and fade
// into each other, as each has shadow maps and effects of its own. `whole` is from framing_lens.
#pragma once

#include "base/pool.h"
#include "frame/camera.h"
#include "io/picture.h"

enum { PANORAMA_FACES = 6 };

// A face's side, at which its middle is as sharp as a panorama of this width.
int panorama_face_pixels(int width);

Camera panorama_face(const Lens *whole, int face);

// A unit vector, for a point that counts from the top left.
Vec3 panorama_direction(const Lens *whole, double x, double y);

// Whether a face, or a part of one, may show in some rows.
bool panorama_rows_show(const Lens *whole, RowRange rows, const Lens *part);

typedef struct PanoramaSample {
    size_t pixel; // from the start of the rows
    Vec3 direction;
    double x, y;  // in the part, or within half a pixel of it
    float weight; // of this face, against the others
    bool leading; // no other face has the direction nearer to its middle
} PanoramaSample;

typedef struct PanoramaWalk {
    const Lens *whole, *part;
    RowRange rows;
    int samples;                                                      // along each side of a pixel
    void (*visit)(const void *context, const PanoramaSample *sample); // one thread has a pixel
    const void *context;
} PanoramaWalk;

// Visits the samples that fall on the part.
void panorama_walk(const PanoramaWalk *walk, Pool *pool);
