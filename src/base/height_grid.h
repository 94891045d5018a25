// Heights at the posts of a regular grid. Lengths are metres, on the map.
#pragma once

#include "base/numbers.h"

typedef struct HeightGrid {
    float *heights; // row by row
    int columns, rows;
    double x, z; // of the first post
    double step;
} HeightGrid;

// Bilinear, and level beyond the edges. The grid has at least two posts each way.
static inline float height_grid_at(const HeightGrid *grid, double x, double z) {
    double u = clamp_real((x - grid->x) / grid->step, 0, grid->columns - 1);
    double v = clamp_real((z - grid->z) / grid->step, 0, grid->rows - 1);
    int column = min_int((int)u, grid->columns - 2), row = min_int((int)v, grid->rows - 2);
    const float *north = grid->heights + (size_t)row * (size_t)grid->columns + column;
    const float *south = north + grid->columns;
    return (float)lerp(lerp(north[0], north[1], u - column), lerp(south[0], south[1], u - column),
                       v - row);
}
