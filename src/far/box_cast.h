// Draws boxes and roofs into the far layer, exactly and without triangles. A box that covers a few
// pixels costs a few nanoseconds here, against microseconds in a software triangle pipeline.
#pragma once

#include "base/lanes.h"
#include "building/proxy.h"
#include "frame/far_layer.h"

// The ray through each pixel's centre, along some axes.
typedef struct PixelRays {
    float corner[3], per_x[3], per_y[3];
} PixelRays;

// One thread's share of the layer. Its left edge is a multiple of LANES.
typedef struct Canvas {
    FarLayer *layer;
    PixelRect clip;
    float right[3], up[3], forward[3]; // the first two are scaled to pixels
    float centre[2];
    PixelRays rays;
} Canvas;

// In metres from the eye, along the axes of the rays that it is cast with.
typedef struct CastBox {
    float min[3], max[3];
    uint32_t surfaces[3][2]; // of the low and the high face across x, y and z: see FarLayer
    uint8_t rhythms[3];
    float nearest, farthest; // it lies between these distances along `forward`
} CastBox;

// LANES boxes side by side, along the city's axes, of which only the size on screen is wanted.
typedef struct BoxLanes {
    Floats min[3], max[3];
} BoxLanes;

typedef struct RectLanes {
    Ints x0, y0, x1, y1;
    Ints any;                 // set where the rectangle holds a pixel
    Floats nearest, farthest; // along `forward`
} RectLanes;

Canvas canvas_from(FarLayer *layer, const Lens *lens, PixelRect clip);

// The canvas's rays along a proxy box's own axes.
PixelRays canvas_rays_in(const Canvas *canvas, const ProxyBox *box);

// The canvas's pixels whose centres each box may cover.
RectLanes canvas_rects(const Canvas *canvas, const BoxLanes *boxes);

// The rectangle without those of its lowest rows that already show only things nearer than this
// distance. Cities fill a picture from the bottom up, so what is left is often little or nothing.
PixelRect canvas_open_part(const Canvas *canvas, PixelRect pixels, float distance);

void canvas_cast_box(const Canvas *canvas, const PixelRays *rays, const CastBox *box,
                     PixelRect pixels);

// The points p, from the eye, for which normal . p <= offset.
typedef struct CastPlane {
    float normal[3], offset;
    uint32_t surface;
} CastPlane;

// Draws what lies behind all six planes.
void canvas_cast_hull(const Canvas *canvas, const PixelRays *rays, const CastPlane planes[6],
                      PixelRect pixels);
