// All is worked out in integers, so that it is the same everywhere. Places are metres.
#include "layout/metro/hills.h"

#include "base/hash.h"
#include "layout/metro/shape.h"
#include "terrain/triangles.h"

#include <math.h>

#include <stdlib.h>

enum { ONE = 1024, NOISE_SIDE = 64, OCTAVES = 3, HORIZON_HILLS_CM = 75000, STREAM_HILLS = 3 << 20 };

typedef struct HillMaker {
    Metro metro;
    int width, depth;
    int wavelength; // of the largest hills in town
    int level_rim;  // round a flat city
    uint16_t noise[NOISE_SIDE][NOISE_SIDE];

    // Posts are visited a column at a time, along which these seldom change.
    struct {
        int river, x, z;
    } valley;
    CityCell share;
    Centre centre;
} HillMaker;

// From 0 to ONE, as a length goes from 0 to `full`.
static int ramp(int length, int full) {
    int share = (int)((int64_t)clamp_int(length, 0, full) * ONE / full);
    return share * share / ONE * (3 * ONE - 2 * share) / ONE;
}

// Value noise from 0 to ONE * ONE, at a place in ONEths of its cells.
static int noise_at(const HillMaker *maker, unsigned x, unsigned z) {
    int64_t u = x % ONE, v = z % ONE, cube = (int64_t)ONE * ONE * ONE;
    u = u * u * (3 * ONE - 2 * u);
    v = v * v * (3 * ONE - 2 * v);
    const uint16_t *north = maker->noise[z / ONE % NOISE_SIDE];
    const uint16_t *south = maker->noise[(z / ONE + 1) % NOISE_SIDE];
    unsigned west = x / ONE % NOISE_SIDE, east = (west + 1) % NOISE_SIDE;
    int64_t upper = (north[west] * (cube - u) + north[east] * u) / (cube / ONE);
    int64_t lower = (south[west] * (cube - u) + south[east] * u) / (cube / ONE);
    return (int)((upper * (cube - v) + lower * v) / cube);
}

// Each octave is turned against the last, so that the hills follow no grid.
static int hills_at(const HillMaker *maker, int x, int z, int wavelength) {
    static const int WEIGHTS[OCTAVES] = {21, 8, 3};
    int u = (int)((int64_t)x * ONE / wavelength), v = (int)((int64_t)z * ONE / wavelength), sum = 0;
    for (int octave = 0; octave < OCTAVES; octave++) {
        int turned = (15 * u + 8 * v) / 8;
        v = (15 * v - 8 * u) / 8 + 7 * ONE;
        u = turned;
        sum += WEIGHTS[octave] * noise_at(maker, (unsigned)u, (unsigned)v);
    }
    return sum / 32;
}

static int beyond_map(const HillMaker *maker, int x, int z) {
    return cell_distance((CityCell){x, z},
                         (CityCell){clamp_int(x, 0, maker->width), clamp_int(z, 0, maker->depth)});
}

// From the level floor of the nearest valley, which widens beyond the city as the river winds
// there.
static int from_valley(HillMaker *maker, int x, int z, int step) {
    enum { WIDEST_BENDS = 20 };
    const Metro *metro = &maker->metro;
    if (metro->river_half == 0) {
        return INT16_MAX;
    }
    int in_city = clamp_int(x, 0, maker->width), half = metro->river_half * CELL_METRES;
    int floor = river_corridor_cm(metro) / 100 + 3 * step +
                min_int(abs(x - in_city) / 2, WIDEST_BENDS * half);
    int river = river_near(metro, z / CELL_METRES);
    if (river != maker->valley.river || in_city != maker->valley.x) {
        maker->valley.river = river;
        maker->valley.x = in_city;
        maker->valley.z = river_middle_cm(metro, river, in_city * 100) / 100;
    }
    return abs(z - maker->valley.z) - floor;
}

// From 0 to ONE * ONE.
static int town_relief(HillMaker *maker, int x, int z, int step) {
    enum { IN_DOWNTOWN = ONE / 12 };
    const Metro *metro = &maker->metro;
    CityCell cell = {x / CELL_METRES, z / CELL_METRES};
    CityCell share = metro_share_of(metro, cell);
    if (share.x != maker->share.x || share.z != maker->share.z) {
        maker->share = share;
        maker->centre = metro_centre(metro, share.x, share.z);
    }
    const Centre *centre = &maker->centre;
    // The slope ends within the centre's own share of the city.
    int room = min_int(maker->width / metro->columns, maker->depth / metro->rows) / 2;
    int core = centre->core * CELL_METRES, distance = cell_distance(cell, centre->at) * CELL_METRES;
    int outwards = ramp(distance - core * 3 / 4, max_int(room - core * 7 / 4, 3 * core));
    int64_t height = hills_at(maker, x, z, maker->wavelength);
    height = ONE * ONE / 12 + height * height / ((int64_t)ONE * ONE);
    height = height * (IN_DOWNTOWN + outwards * (ONE - IN_DOWNTOWN) / ONE) / ONE;
    return (int)(height * ramp(from_valley(maker, x, z, step), maker->wavelength / 2) / ONE);
}

static int horizon_cm(HillMaker *maker, int x, int z, int step) {
    enum { WAVELENGTH = 5000, FIRST = 800, RISE = 6000, VALLEY_SIDE = 2500 };
    int share = ramp(beyond_map(maker, x, z) - max_int(FIRST, maker->level_rim), RISE);
    if (share == 0) {
        return 0;
    }
    int64_t height = max_int(hills_at(maker, x, z, WAVELENGTH) - ONE * ONE / 4, 0);
    share = share * ramp(from_valley(maker, x, z, step), VALLEY_SIDE) / ONE;
    return (int)(height * HORIZON_HILLS_CM / ((int64_t)ONE * ONE * 3 / 4) * share / ONE);
}

// Returns the greatest relief in the city. A float holds these integers exactly.
static int fill_relief(HillMaker *maker, HeightGrid *grid) {
    int step = (int)grid->step, greatest = 1;
    for (int column = 0; column < grid->columns; column++) {
        for (int row = 0; row < grid->rows; row++) {
            int x = (int)grid->x + column * step, z = (int)grid->z + row * step;
            int relief = maker->metro.options->hills > 0 ? town_relief(maker, x, z, step) : 0;
            grid->heights[row * grid->columns + column] = (float)relief;
            greatest = beyond_map(maker, x, z) == 0 ? max_int(greatest, relief) : greatest;
        }
    }
    return greatest;
}

static void scale_relief(HillMaker *maker, HeightGrid *grid, int greatest) {
    int step = (int)grid->step;
    int64_t hills_cm = (int64_t)maker->metro.options->hills * 100;
    for (int column = 0; column < grid->columns; column++) {
        for (int row = 0; row < grid->rows; row++) {
            int x = (int)grid->x + column * step, z = (int)grid->z + row * step;
            float *height = &grid->heights[row * grid->columns + column];
            // A small map may have no room for a whole hill, and must not make those round it huge.
            int64_t relief = min_int((int)*height, 2 * greatest);
            int64_t cm = relief * hills_cm / greatest + horizon_cm(maker, x, z, step);
            *height = (float)cm / 100;
        }
    }
}

static void shape(Terrain *terrain, const CityOptions *options) {
    enum { LEAST_WAVELENGTH = 700, METRES_FOR_EACH_OF_RELIEF = 7 };
    // A flat metro's horizon is the same for every seed, so that a new city costs no new terrain.
    CityOptions seeded = *options;
    seeded.seed = options->hills > 0 ? options->seed : 0;
    HillMaker maker = {metro_of(&seeded),
                       options->width * CELL_METRES,
                       options->depth * CELL_METRES,
                       LEAST_WAVELENGTH + METRES_FOR_EACH_OF_RELIEF * options->hills,
                       .level_rim = 2 * (RIM_STEPS + 1) * (int)terrain->outer.grid.step,
                       .valley.x = -1,
                       .share.x = -1};
    uint64_t stream = mix(seeded.seed, STREAM_HILLS);
    for (unsigned i = 0; i < NOISE_SIDE * NOISE_SIDE; i++) {
        maker.noise[i / NOISE_SIDE][i % NOISE_SIDE] = (uint16_t)(mix(stream, i) % ONE);
    }
    int greatest = fill_relief(&maker, &terrain->inner.grid);
    fill_relief(&maker, &terrain->outer.grid);
    scale_relief(&maker, &terrain->inner.grid, greatest);
    scale_relief(&maker, &terrain->outer.grid, greatest);
    terrain_finish(terrain);
}

bool metro_terrain_init(Terrain *terrain, const CityOptions *options) {
    bool hilly = options->hills > 0;
    const TerrainDesc desc = {.width = options->width * CELL_METRES,
                              .depth = options->depth * CELL_METRES,
                              .step = hilly ? 24 : INFINITY,
                              .outer_step = hilly ? 192 : 384,
                              .most_posts = 400000,
                              .most_outer_posts = hilly ? 160000 : 40000};
    if (!terrain_init(terrain, &desc)) {
        return false;
    }
    shape(terrain, options);
    return true;
}

void metro_terrain_reseed(Terrain *terrain, const CityOptions *options) {
    if (options->hills > 0) {
        shape(terrain, options);
    }
}
