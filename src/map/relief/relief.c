#include "map/relief/relief.h"

#include "map/relief/stages.h"

#include <string.h>

#include <math.h>
#include <stdlib.h>

// A running mean along rows, written out transposed, so that two calls blur both ways.
static void blur_rows(const float *from, float *to, int columns, int rows, int radius) {
    for (int row = 0; row < rows; row++) {
        const float *line = from + (size_t)row * (size_t)columns;
        double sum = 0, share = 1.0 / (2 * radius + 1);
        for (int column = -radius; column < radius; column++) {
            sum += line[clamp_int(column, 0, columns - 1)];
        }
        for (int column = 0; column < columns; column++) {
            sum += line[min_int(column + radius, columns - 1)];
            to[column * rows + row] = (float)(sum * share);
            sum -= line[max_int(column - radius, 0)];
        }
    }
}

// Two box filters are near enough to a Gaussian of this deviation.
static void blur(const HeightGrid *grid, float *values, float *scratch, double metres) {
    int radius = (int)lround(1.2 * metres / grid->step);
    for (int pass = 0; radius > 0 && pass < 2; pass++) {
        blur_rows(values, scratch, grid->columns, grid->rows, radius);
        blur_rows(scratch, values, grid->rows, grid->columns, radius);
    }
}

static void mark_buildings(const Map *map, float *built) {
    const HeightGrid *grid = &map->terrain.inner.grid;
    for (size_t i = 0; i < map->buildings.count; i++) {
        MapBox box = map->buildings.items[i].polygon.box;
        PointXZ low = on_grid(grid, box.min), high = on_grid(grid, box.max);
        for (int row = max_int((int)(low.z + 0.5), 0); row <= high.z + 0.5 && row < grid->rows;
             row++) {
            for (int column = max_int((int)(low.x + 0.5), 0);
                 column <= high.x + 0.5 && column < grid->columns; column++) {
                built[row * grid->columns + column] = 1;
            }
        }
    }
}

// Coarse files see roofs, so a tower makes a hill.
static bool smooth_towns(Map *map, double pixel_metres) {
    static const double BLOCK_METRES = 30, TOWN_FROM = 0.04, TOWN_TO = 0.25;
    HeightGrid *grid = &map->terrain.inner.grid;
    size_t posts = (size_t)post_total(grid);
    float *built = calloc(3 * posts, sizeof *built);
    if (!built) {
        return false;
    }
    float *smooth = memcpy(built + posts, grid->heights, posts * sizeof *built);
    mark_buildings(map, built);
    blur(grid, built, built + 2 * posts, BLOCK_METRES);
    blur(grid, smooth, built + 2 * posts, clamp_real(pixel_metres / 3, BLOCK_METRES, 100));
    for (size_t i = 0; i < posts; i++) {
        grid->heights[i] =
            (float)lerp(grid->heights[i], smooth[i], smoothstep(TOWN_FROM, TOWN_TO, built[i]));
    }
    free(built);
    return true;
}

static void keep_in_range(const HeightGrid *grid) {
    for (int post = 0; post < post_total(grid); post++) {
        grid->heights[post] = (float)clamp_real(grid->heights[post], LOWEST_GROUND, HIGHEST_GROUND);
    }
}

bool map_shape_terrain(Map *map) {
    static const double FINE_SURVEY = 11, DEEPEST_GROUND = 1.8;
    Terrain *terrain = &map->terrain;
    double pixel_metres = map->survey.pixel_metres;
    if ((pixel_metres > FINE_SURVEY && !smooth_towns(map, pixel_metres)) || !level_waters(map) ||
        !shape_shores(&terrain->inner, clamp_real(pixel_metres, 0, 60)) || !grade_streets(map)) {
        return false;
    }
    find_outer_sea(terrain);
    keep_in_range(&terrain->inner.grid);
    keep_in_range(&terrain->outer.grid);
    terrain->underlay = DEEPEST_GROUND;
    terrain_finish(terrain);
    return true;
}
