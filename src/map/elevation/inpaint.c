#include "map/elevation/inpaint.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_PYRAMID_LEVELS = 32, RELAXATIONS = 4 };

static float *post_at(const HeightGrid *grid, int column, int row) {
    return &grid->heights[(size_t)clamp_int(row, 0, grid->rows - 1) * (size_t)grid->columns +
                          (size_t)clamp_int(column, 0, grid->columns - 1)];
}

static bool has_gap(const HeightGrid *grid) {
    for (size_t i = 0; i < (size_t)grid->columns * (size_t)grid->rows; i++) {
        if (isnan(grid->heights[i])) {
            return true;
        }
    }
    return false;
}

// Half as fine, with the mean of what is known in each square of four posts.
static HeightGrid pull(const HeightGrid *fine) {
    HeightGrid coarse = {NULL, (fine->columns + 1) / 2, (fine->rows + 1) / 2, 0, 0, 0};
    coarse.heights = malloc((size_t)coarse.columns * (size_t)coarse.rows * sizeof(float));
    for (int j = 0; coarse.heights && j < coarse.rows; j++) {
        for (int i = 0; i < coarse.columns; i++) {
            float sum = 0, count = 0;
            for (int k = 0; k < 4; k++) {
                float height = *post_at(fine, 2 * i + k % 2, 2 * j + k / 2);
                sum += isnan(height) ? 0 : height;
                count += isnan(height) ? 0 : 1;
            }
            *post_at(&coarse, i, j) = count > 0 ? sum / count : NAN;
        }
    }
    return coarse;
}

// The gaps take the coarser grid's heights, and are then relaxed towards their neighbours'.
static bool push(const HeightGrid *coarse, HeightGrid *fine) {
    bool *gaps = malloc((size_t)fine->columns * (size_t)fine->rows * sizeof *gaps);
    for (int pass = 0; gaps && pass <= RELAXATIONS; pass++) {
        for (int j = 0, n = 0; j < fine->rows; j++) {
            for (int i = 0; i < fine->columns; i++, n++) {
                gaps[n] = pass == 0 ? isnan(fine->heights[n]) : gaps[n];
                if (gaps[n] && pass == 0) {
                    fine->heights[n] = *post_at(coarse, i / 2, j / 2);
                } else if (gaps[n]) {
                    fine->heights[n] = (*post_at(fine, i - 1, j) + *post_at(fine, i + 1, j) +
                                        *post_at(fine, i, j - 1) + *post_at(fine, i, j + 1)) /
                                       4;
                }
            }
        }
    }
    bool pushed = gaps != NULL;
    free(gaps);
    return pushed;
}

static bool inpaint(const HeightGrid *grid) {
    HeightGrid levels[MAX_PYRAMID_LEVELS] = {*grid};
    int top = 0;
    while (top + 1 < MAX_PYRAMID_LEVELS && levels[top].heights && has_gap(&levels[top])) {
        levels[top + 1] = pull(&levels[top]);
        top++;
    }
    bool filled = levels[top].heights != NULL;
    for (; top > 0; top--) {
        filled = filled && push(&levels[top], &levels[top - 1]);
        free(levels[top].heights);
    }
    return filled;
}

static void add_outer(HeightGrid *inner, const HeightGrid *outer, float sign) {
    for (int j = 0; j < inner->rows; j++) {
        for (int i = 0; i < inner->columns; i++) {
            *post_at(inner, i, j) += sign * height_grid_at(outer, inner->x + i * inner->step,
                                                           inner->z + j * inner->step);
        }
    }
}

// A small file may lie between the outer posts.
static void seed_outer(const HeightGrid *inner, HeightGrid *outer) {
    for (int j = 0; j < inner->rows; j++) {
        for (int i = 0; i < inner->columns; i++) {
            float *nearest =
                post_at(outer, (int)((inner->x + i * inner->step - outer->x) / outer->step + 0.5),
                        (int)((inner->z + j * inner->step - outer->z) / outer->step + 0.5));
            *nearest = isnan(*nearest) ? *post_at(inner, i, j) : *nearest;
        }
    }
}

static bool has_height(const HeightGrid *grid) {
    for (size_t i = 0; i < (size_t)grid->columns * (size_t)grid->rows; i++) {
        if (!isnan(grid->heights[i])) {
            return true;
        }
    }
    return false;
}

// The inner grid is filled by its difference from the outer, so that the two agree.
bool inpaint_grids(HeightGrid *inner, HeightGrid *outer) {
    if (!has_height(outer)) {
        seed_outer(inner, outer);
    }
    bool filled = inpaint(outer);
    if (filled && has_gap(inner)) {
        add_outer(inner, outer, -1);
        filled = inpaint(inner);
        add_outer(inner, outer, 1);
    }
    return filled;
}
