// A proxy's boxes and roofs, drawn into the far layer.
#pragma once

#include "far/box_cast.h"
#include "far/palette.h"

// Where a building stands in this frame.
typedef struct Footing {
    int cell_x, cell_z;      // its corner cell in the city,
    float x, z;              // and from the eye
    float ground, base;      // the heights of the ground and of its own floor, from the eye
    float nearest, farthest; // as in CastBox
    float foundation;
} Footing;

void cast_proxy_box(const Canvas *canvas, const FarPalette *palette, const Footing *footing,
                    const ProxyBox *box, PixelRect pixels);
