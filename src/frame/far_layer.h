// The distant city as a picture: for each pixel, how far it is and what stands there.
#pragma once

#include "base/array.h"
#include "frame/bounds.h"
#include "kit/vertex.h"

// Where buildings are far smaller than a pixel, or not laid out yet, a slab stands for them all.
enum { MATERIAL_CITY = MATERIAL_COUNT };

// The distances at which the distant city changes form. The shaders fade towards each change, so
// that it does not show.
typedef struct FarRanges {
    double greens_end;  // parks and plazas give way to the ground's mean colour
    double slabs_start; // buildings give way to slabs
} FarRanges;

// What the shader needs of a surface, packed like the matching fields of a Vertex.
static inline uint32_t far_surface(Facing facing, Material material, int windows, int colour) {
    return surface_pack(facing, material) | (uint32_t)windows << 12 | (uint32_t)colour << 20;
}

typedef struct FarLayer {
    int stride;     // pixels from one row to the next; rows go upwards
    PixelRect used; // pixels outside hold stale values
    ARRAY(float)
    inverse_depth; // 1 / the distance along the lens's `forward`; 0 where nothing stands
    ARRAY(uint32_t) surface;
} FarLayer;
