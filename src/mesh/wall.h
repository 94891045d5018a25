// Segments and straight walls of any size, from the templates that the city's walls use.
#pragma once

#include "mesh/model.h"

typedef enum WallSurface {
    WALL_FRONT = 1,
    WALL_BACK = 2,
    WALL_REVEALS = 4,
    WALL_EDGES = 8, // the top, the bottom and both ends
    WALL_SOLID = 15,
} WallSurface;

typedef struct Size {
    double width, height;
} Size;

// In metres. The wall is `count` equal segments, from left to right as seen from the front.
typedef struct WallDesc {
    Vec3 centre;
    Size size;
    double thickness;
    Facing facing;
    const uint8_t *kinds; // an Edge each; EDGE_NONE leaves a gap
    size_t count;
    bool merge_runs;
    Size opening, back_opening; // only a window's differ
    unsigned surfaces;
    int material;
} WallDesc;

// Positions count from the wall's centre. False when memory runs out.
bool model_build_wall(Model *model, const WallDesc *wall);
