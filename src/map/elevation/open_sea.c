#include "map/elevation/inpaint.h"

#include <math.h>
#include <stdlib.h>

// Breadth first over a grid's posts.
typedef struct PostFlood {
    HeightGrid *grid;
    int *queue, count;
    bool *queued;
} PostFlood;

static void enqueue(PostFlood *flood, int post) {
    flood->queued[post] = true;
    flood->queue[flood->count++] = post;
}

// The post itself stands in for those beyond an edge.
static int neighbour(const HeightGrid *grid, int post, int side) {
    static const int STEPS[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    return clamp_int(post / grid->columns + STEPS[side][1], 0, grid->rows - 1) * grid->columns +
           clamp_int(post % grid->columns + STEPS[side][0], 0, grid->columns - 1);
}

// A hole is the sea if it is large, and its rim is low nearly everywhere and often at sea level.
static void flood_hole(PostFlood *flood, const bool *within, int first) {
    enum { LEAST_SQUARE_METRES = 2000000, LOW_METRES = 12, SHORE_METRES = 2 };
    HeightGrid *grid = flood->grid;
    int rim = 0, low = 0, shore = 0;
    flood->count = 0;
    enqueue(flood, first);
    for (int i = 0; i < 4 * flood->count; i++) {
        int next = neighbour(grid, flood->queue[i / 4], i % 4);
        float height = grid->heights[next];
        if (isnan(height) && within[next] && !flood->queued[next]) {
            enqueue(flood, next);
        }
        rim += !isnan(height);
        low += height < LOW_METRES;
        shore += fabsf(height) < SHORE_METRES;
    }
    bool sea = flood->count * grid->step * grid->step > LEAST_SQUARE_METRES && 3 * low > 2 * rim &&
               8 * shore > rim;
    for (int i = 0; sea && i < flood->count; i++) {
        grid->heights[flood->queue[i]] = 0;
    }
}

// Beyond the files, a post is sea if the nearest one within them is.
static void carry_sea_on(PostFlood *flood, const bool *within) {
    HeightGrid *grid = flood->grid;
    flood->count = 0;
    for (int post = 0; post < grid->columns * grid->rows; post++) {
        flood->queued[post] = false;
        if (within[post]) {
            enqueue(flood, post);
        }
    }
    for (int i = 0; i < 4 * flood->count; i++) {
        int post = flood->queue[i / 4], next = neighbour(grid, post, i % 4);
        if (!flood->queued[next]) {
            enqueue(flood, next);
            grid->heights[next] =
                grid->heights[post] == 0 && isnan(grid->heights[next]) ? 0 : grid->heights[next];
        }
    }
}

bool fill_open_sea(HeightGrid *grid, const bool *within) {
    int posts = grid->columns * grid->rows;
    PostFlood flood = {grid, calloc((size_t)posts, sizeof(int)), 0,
                       calloc((size_t)posts, sizeof(bool))};
    bool made = flood.queue && flood.queued;
    for (int post = 0; made && post < posts; post++) {
        if (within[post] && isnan(grid->heights[post]) && !flood.queued[post]) {
            flood_hole(&flood, within, post);
        }
    }
    if (made) {
        carry_sea_on(&flood, within);
    }
    free(flood.queue);
    free(flood.queued);
    return made;
}
