// Where the land meets level water.
#include "map/relief/stages.h"

#include <math.h>
#include <stdlib.h>

typedef struct NearestWater {
    float steps, level;
} NearestWater;

// One of the two passes of a chamfer distance transform.
static void sweep(const HeightGrid *grid, NearestWater *nearest, int way) {
    const int offsets[] = {1, grid->columns - 1, grid->columns, grid->columns + 1};
    for (int row = 1; row < grid->rows; row++) {
        for (int column = 1; column + 1 < grid->columns; column++) {
            int post = row * grid->columns + column;
            NearestWater *own = &nearest[way > 0 ? post : post_total(grid) - 1 - post];
            for (int i = 0; i < 4; i++) {
                NearestWater other = *(own - way * offsets[i]);
                other.steps += i % 2 ? 1.41F : 1;
                *own = other.steps < own->steps ? other : *own;
            }
        }
    }
}

// A shore that stands high is a cliff, and stays one.
bool shape_shores(TerrainLayer *layer, double reach) {
    static const double LOW_SHORE = 12, CLIFF = 35, CLIFF_SLOPE = 2;
    HeightGrid *grid = &layer->grid;
    NearestWater *nearest = calloc((size_t)post_total(grid), sizeof *nearest);
    if (!nearest) {
        return false;
    }
    for (int post = 0; post < post_total(grid); post++) {
        nearest[post] = (NearestWater){layer->water[post] ? 0 : INFINITY, grid->heights[post]};
    }
    sweep(grid, nearest, 1);
    sweep(grid, nearest, -1);
    for (int post = 0; post < post_total(grid); post++) {
        double away = nearest[post].steps * grid->step;
        if (away > 0 && away < reach) {
            double rise = grid->heights[post] - nearest[post].level;
            double run = lerp(reach, min_real(rise / CLIFF_SLOPE, reach),
                              smoothstep(LOW_SHORE, CLIFF, rise));
            grid->heights[post] = (float)(nearest[post].level + rise * smoothstep(0, run, away));
        }
    }
    free(nearest);
    return true;
}

static bool is_on_map(const Terrain *terrain, const HeightGrid *grid, int post) {
    int column = post % grid->columns, row = post / grid->columns;
    double x = grid->x + column * grid->step, z = grid->z + row * grid->step;
    return x >= 0 && z >= 0 && x <= terrain->width && z <= terrain->depth;
}

// Whether what lies below 0 is the sea bed. It is dry land if much of the town is as low.
static bool has_depths(const Terrain *terrain) {
    const TerrainLayer *inner = &terrain->inner;
    int below = 0, dry = 0;
    for (int post = 0; post < post_total(&inner->grid); post += 7) {
        if (!inner->water[post] && is_on_map(terrain, &inner->grid, post)) {
            below += inner->grid.heights[post] < DRY_DEPTH;
            dry++;
        }
    }
    return 10 * below <= dry;
}

// Shaders draw the shore halfway between posts. This rounds off its steps.
static void round_shore(TerrainLayer *layer) {
    enum { WET = 128 };
    for (int post = 0; post < post_total(&layer->grid); post++) {
        int wet_sides = 0;
        for (int side = 0; side < 4; side++) {
            int next = post_beside(&layer->grid, post, side);
            wet_sides += layer->water[next < 0 ? post : next] >= WET;
        }
        layer->water[post] = (uint8_t)((layer->water[post] >= WET ? WET + 3 : 0) + 31 * wet_sides);
    }
}

void find_outer_sea(Terrain *terrain) {
    float deepest = has_depths(terrain) ? -INFINITY : -SHALLOWS;
    for (int i = 0; i < 2; i++) {
        TerrainLayer *layer = i ? &terrain->inner : &terrain->outer;
        for (int post = 0; post < post_total(&layer->grid); post++) {
            float *height = &layer->grid.heights[post];
            if (*height<SHALLOWS && * height> deepest && !is_on_map(terrain, &layer->grid, post)) {
                *height = 0;
                layer->water[post] = UINT8_MAX;
            }
        }
    }
    round_shore(&terrain->outer);
}
