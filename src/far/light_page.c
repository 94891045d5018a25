// Each light is splatted onto a lattice of posts. A level is about the square root of the light, as
// a pixel's value is, so a coarse page looks as bright as a fine one.
#include "far/light_page.h"

#include "view/extents.h"
#include "view/far_square.h"

enum {
    MOST_POSTS = 3 * MOST_LIGHT_BLOCKS + 1,
    MOST_SAMPLES = 64, // tiles along a side; on a larger page, each stands for its neighbours
};

static const float POOL_RADIUS = 16;  // metres
static const float POOL_VOLUME = 210; // its level times square metres: 1 under the lamp

// Windows and doors light a town dimly and evenly, in proportion to the land that is built on.
static const float GLOW_LEVEL = 0.45F;

typedef struct LightPosts {
    float *levels;
    bool *floodlit;
    int posts;     // along a side
    float spacing; // metres
} LightPosts;

typedef struct Kernel {
    int first, end;
    float weights[MOST_POSTS];
} Kernel;

// Nearly a Gaussian.
static float triweight(float away) {
    float near = 1 - away * away;
    return near * near * near;
}

// Its weights sum to 1, with those off the page.
static void weigh_posts(const LightPosts *lattice, float centre, float radius, Kernel *kernel) {
    centre /= lattice->spacing;
    radius /= lattice->spacing;
    int first = (int)ceilf(centre - radius), end = (int)floorf(centre + radius) + 1;
    kernel->first = max_int(first, 0);
    kernel->end = min_int(end, lattice->posts);
    float sum = 0;
    for (int post = first; kernel->first < kernel->end && post < end; post++) {
        sum += triweight(((float)post - centre) / radius);
    }
    for (int post = kernel->first; post < kernel->end; post++) {
        kernel->weights[post] = triweight(((float)post - centre) / radius) / sum;
    }
}

// x and z are metres from the page's corner. What is narrower than the lattice is widened to suit.
static void splat(const LightPosts *lattice, float x, float z, float radius, float volume) {
    radius = sqrtf(radius * radius + lattice->spacing * lattice->spacing);
    Kernel across, down;
    weigh_posts(lattice, x, radius, &across);
    weigh_posts(lattice, z, radius, &down);
    for (int row = down.first; row < down.end; row++) {
        float *levels = lattice->levels + (size_t)row * (size_t)lattice->posts;
        float level = down.weights[row] * volume / (lattice->spacing * lattice->spacing);
        for (int column = across.first; column < across.end; column++) {
            levels[column] += level * across.weights[column];
        }
    }
}

// So that a wall is wholly lit, the posts on both sides of it are. Where they lie too far apart to
// tell a landmark from its neighbours, none is.
static void flood(const LightPosts *lattice, float x, float z, float radius) {
    static const float WIDEST_SPACING = 20;
    float reach = radius / lattice->spacing + 0.6F;
    x /= lattice->spacing;
    z /= lattice->spacing;
    for (int row = max_int((int)ceilf(z - reach), 0);
         lattice->spacing < WIDEST_SPACING && row < lattice->posts && (float)row <= z + reach;
         row++) {
        for (int column = max_int((int)ceilf(x - reach), 0);
             column < lattice->posts && (float)column <= x + reach; column++) {
            lattice->floodlit[row * lattice->posts + column] |=
                hypotf((float)column - x, (float)row - z) <= reach;
        }
    }
}

// The lights of a square, whose corner is x, z metres from the page's.
static bool add_lights(const LightPosts *lattice, City *city, TileSquare square, float x, float z,
                       PropList *lamps) {
    lamps->count = 0;
    if (!city_props(city, square.x, square.z, GROUND_LAMPS, lamps)) {
        return false;
    }
    SquareSummary summary = city_square_summary(city, square);
    float glow = GLOW_LEVEL * sqrtf(summary.built.area * summary.land);
    for (size_t i = 0; i < lamps->count; i++) {
        const Prop *lamp = &lamps->items[i];
        float east = x + (float)lamp->x / 100, south = z + (float)lamp->z / 100;
        if (lamp->kind == PROP_FLOODLIGHT) {
            flood(lattice, east, south, (float)lamp->radius / 100);
        } else if (square.side == 1) {
            splat(lattice, east, south, POOL_RADIUS, POOL_VOLUME);
        } else {
            glow += POOL_VOLUME * summary.land / (TILE_METRES * TILE_METRES);
        }
    }
    float side = (float)(square.side * TILE_METRES);
    if (glow > 0) {
        splat(lattice, x + side / 2, z + side / 2, 1.4F * side, glow);
    }
    return true;
}

// Light dies away towards the city's rim, or it would end there in a line.
static float rim_share(const LightPosts *lattice, int first_tile, int post, int cells) {
    float place = (float)(first_tile * TILE_METRES) + (float)post * lattice->spacing;
    return fminf(fmaxf(fminf(place, (float)(cells * CELL_METRES) - place) / POOL_RADIUS, 0), 1);
}

bool light_page_build(City *city, TileSquare square, int blocks, LightBench *bench, FarMesh *mesh) {
    int posts = 3 * blocks + 1, step = max_int(square.side / MOST_SAMPLES, 1);
    size_t count = (size_t)posts * (size_t)posts;
    if (!array_reserve(&bench->levels, count) || !array_reserve(&bench->floodlit, count) ||
        !array_reserve(&mesh->light, (size_t)blocks * (size_t)blocks)) {
        return false;
    }
    LightPosts lattice = {memset(bench->levels.items, 0, count * sizeof(float)),
                          memset(bench->floodlit.items, 0, count * sizeof(bool)), posts,
                          (float)(square.side * TILE_METRES) / (float)(posts - 1)};
    for (int z = -step; z <= square.side; z += step) {
        for (int x = -step; x <= square.side; x += step) {
            TileSquare part = {square.x + x, square.z + z, step};
            if (part.x >= 0 && part.z >= 0 && square_in_city(city, part) &&
                !add_lights(&lattice, city, part, (float)(x * TILE_METRES),
                            (float)(z * TILE_METRES), &bench->lamps)) {
                return false;
            }
        }
    }
    const CityOptions *options = city_options(city);
    float across[MOST_POSTS] = {0};
    for (int x = 0; x < posts; x++) {
        across[x] = LAMP_LEVEL_STEPS * rim_share(&lattice, square.x, x, options->width);
    }
    for (int row = 0; row < 4 * blocks; row++) {
        int z = row / 4 * 3 + row % 4;
        float down = rim_share(&lattice, square.z, z, options->depth);
        LightBlock *line = mesh->light.items + (size_t)(row / 4) * (size_t)blocks;
        for (int column = 0; column < 4 * blocks; column++) {
            int x = column / 4 * 3 + column % 4;
            int pairs = (int)(lattice.levels[z * posts + x] * down * across[x] / 2 + 0.5F);
            line[column / 4].levels[row % 4][column % 4] =
                (uint8_t)(2 * min_int(pairs, UINT8_MAX / 2) + lattice.floodlit[z * posts + x]);
        }
    }
    mesh->light.count = (size_t)blocks * (size_t)blocks;
    return true;
}

void light_bench_free(LightBench *bench) {
    array_free(&bench->levels);
    array_free(&bench->floodlit);
    array_free(&bench->lamps);
}
