// The distant city as a picture, for software renderers: for each pixel, how far it is and what
// stands there. shaders/far_layer.frag lights it.
#pragma once

#include "frame/bounds.h"
#include "frame/far_mesh.h"

// A surface is a FarColour in 18 bits, the share of a bay that is glass in 5, and a normal in 9.
static inline uint32_t far_surface(FarColour colour, float glass) {
    return (uint32_t)(colour.rgb[0] >> 2 | colour.rgb[1] >> 2 << 6 | colour.rgb[2] >> 2 << 12 |
                      (int)(glass * 31 + 0.5F) << 18);
}

// The normal's bits: a place on the diamond |x| + |z| = 1, then how far it points upwards.
static inline uint32_t far_normal(float x, float y, float z) {
    float level = fabsf(x) + fabsf(z) + 1e-9F;
    int from_middle = (int)(16 * x / level + 16.5F);
    int bearing = (z < 0 ? 32 + from_middle : 32 - from_middle) & 63;
    return (uint32_t)bearing << 23 | (uint32_t)(7 * y / (y + level) + 0.5F) << 29;
}

// The same normal, turned anticlockwise by whole quarters.
static inline uint32_t far_normal_turned(uint32_t normal, int quarters) {
    return (normal & 7U << 29) | ((normal - ((uint32_t)quarters << 27)) & 63U << 23);
}

typedef struct FarLayer {
    int stride;     // pixels from one row to the next; rows go upwards
    PixelRect used; // pixels outside hold stale values
    // One over the distance along the lens's `forward`, or 0 where nothing stands. Its lowest eight
    // bits are the rhythm of a wall's windows, in the city's cells.
    ARRAY(float) inverse_depth;
    ARRAY(uint32_t) surface;
} FarLayer;
