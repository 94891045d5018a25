// How `render` makes one picture of what the engine can draw: from which views, in how many parts,
// and in which bands of rows, so that no more than a band is ever in memory.
#pragma once

#include "city/raycast.h"
#include "engine/engine.h"
#include "io/picture.h"

typedef enum ProjectionKind {
    PROJECTION_PERSPECTIVE,
    PROJECTION_ORTHO,
    PROJECTION_PANORAMA,
    PROJECTION_COUNT
} ProjectionKind;

extern const char *const PROJECTION_NAMES[PROJECTION_COUNT];

enum { MAX_SUPERSAMPLE = 4 };

typedef struct Framing {
    int width, height;
    ProjectionKind projection;
    double span;     // metres across an orthographic picture; 0 for what is seen at the target
    int supersample; // a side
    bool blurred;    // by the shutter
    bool linear;     // its pixels are LinearPixels

    // Set by framing_plan. A view is `across` parts wide and high, before supersampling.
    int across, part_width, part_height, band_rows;
} Framing;

// Fits the work to the settings' memory budget. The frames of a video stay in one band.
void framing_plan(Framing *framing, const DrawSettings *settings, bool video);

// Whether a pixel is the mean of several that were drawn.
static inline bool framing_blends(const Framing *framing) {
    return framing->supersample > 1 || framing->blurred ||
           framing->projection == PROJECTION_PANORAMA;
}

// Whether the picture is just one frame of the engine.
static inline bool framing_is_plain(const Framing *framing) {
    return framing->across == 1 && !framing->linear && !framing_blends(framing);
}

static inline size_t framing_pixel_bytes(const Framing *framing) {
    return framing->linear ? sizeof(LinearPixel) : 4;
}

// The parts of a flat picture overhang it by this many pixels on either side, and above and below.
static inline int framing_margin(const Framing *framing, bool upright) {
    return upright ? (framing->across * framing->part_height - framing->height) / 2
                   : (framing->across * framing->part_width - framing->width) / 2;
}

// The band that starts with this row. It is empty after the last.
RowRange framing_band(const Framing *framing, int first_row);

// The steps that draw the views whole, at the size of a part.
int framing_view_count(const Framing *framing);
Step framing_view(const Framing *framing, Step step, int view);

// The picture's axes, and as `focal` its pixels for a metre one metre ahead, for a metre if it is
// orthographic, or for a radian if it is a panorama. That is always level.
Lens framing_lens(const Framing *framing, const Camera *camera);

// Through a point of the picture, counted from the top left. The direction advances a metre in
// depth, which lies along the camera's axis or, in a panorama, along the ray.
Ray framing_ray(const Framing *framing, const Lens *lens, double x, double y);
