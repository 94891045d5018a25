// Draws axis-aligned boxes into the far layer, exactly and without triangles. A box that covers a
// few pixels costs a few nanoseconds here, against microseconds in a triangle pipeline.
#pragma once

#include "base/lanes.h"
#include "frame/far_layer.h"

// One thread's share of the layer. Its left edge is a multiple of LANES.
typedef struct Canvas {
    FarLayer *layer;
    PixelRect clip;
    float right[3], up[3], forward[3]; // the first two are scaled to pixels
    float centre[2];
    float corner_ray[3], ray_per_x[3], ray_per_y[3];
} Canvas;

// In metres from the eye.
typedef struct CastBox {
    float min[3], max[3];
    uint32_t surfaces[3]; // for the faces across x, y and z, without their facings
} CastBox;

// LANES boxes side by side, of which only the size on screen is wanted.
typedef struct BoxLanes {
    Floats min[3], max[3];
} BoxLanes;

typedef struct RectLanes {
    Ints x0, y0, x1, y1;
    Ints any;       // set where the rectangle holds a pixel
    Floats nearest; // the least distance along `forward`
} RectLanes;

Canvas canvas_from(FarLayer *layer, const Lens *lens, PixelRect clip);

// The canvas's pixels whose centres each box may cover.
RectLanes canvas_rects(const Canvas *canvas, const BoxLanes *boxes);

// The rectangle without those of its lowest rows that already show only things nearer than this
// distance. Cities fill a picture from the bottom up, so what is left is often little or nothing.
PixelRect canvas_open_part(const Canvas *canvas, PixelRect pixels, float distance);

void canvas_cast(const Canvas *canvas, const CastBox *box, PixelRect pixels);
