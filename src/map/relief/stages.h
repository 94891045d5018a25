// The stages of relief.h. They work on the terrain's inner grid, and are false when memory runs
// out.
#pragma once

#include "map/map.h"

// In metres. What is this near to 0 is at sea level, and a town that lies deeper is on dry land.
static const float SHALLOWS = 0.3F, DRY_DEPTH = -3;

static inline int post_total(const HeightGrid *grid) {
    return grid->columns * grid->rows;
}

// In steps from the first post.
static inline PointXZ on_grid(const HeightGrid *grid, MapPoint point) {
    return (PointXZ){(in_metres(point).x - grid->x) / grid->step,
                     (in_metres(point).z - grid->z) / grid->step};
}

// The post beside another on one of the four sides, or -1.
static inline int post_beside(const HeightGrid *grid, int post, int side) {
    int column = post % grid->columns + (side == 0) - (side == 1);
    int next = post + (side == 0) - (side == 1) + ((side == 2) - (side == 3)) * grid->columns;
    return column >= 0 && column < grid->columns && next >= 0 && next < post_total(grid) ? next
                                                                                         : -1;
}

// Levels the water, and marks it in the layer's `water`.
bool level_waters(Map *map);

// Brings the land down to the water, or up to it, over about this many metres.
bool shape_shores(TerrainLayer *layer, double reach);

// Levels and marks the sea beyond the map, of which only the heights tell.
void find_outer_sea(Terrain *terrain);

// Water stays as it is.
bool grade_streets(Map *map);
