
#include "base/numbers.h"
#include "sample_cities.h"

static bool in_district_core(const CityOptions *options, int size, int cell) {
    int local = options->district ? cell % (options->district + options->avenue) : cell;
    int side = options->district ? options->district : size;
    return local >= options->road && local < side - options->road && cell < size - options->road;
}

typedef struct Oracle {
    int origin_x, origin_z, road;
    int green[TILE_CELLS][TILE_CELLS];
} Oracle;

static bool cross_out_lot(void *context, const Building *building) {
    Oracle *oracle = context;
    Lot lot = building->lot;
    for (int z = -oracle->road; z < lot.depth + oracle->road; z++) {
        for (int x = -oracle->road; x < lot.width + oracle->road; x++) {
            int column = lot.x + x - oracle->origin_x;
            int row = lot.z + z - oracle->origin_z;
            if (min_int(column, row) >= 0 && max_int(column, row) < TILE_CELLS) {
                oracle->green[row][column] = 0;
            }
        }
    }
    return true;
}

// `generated` is the same city with nothing stored, and its greens stay under what is built on
// them.
static size_t expect_exact_cover(City *city, City *generated, int tile_x, int tile_z,
                                 const char *name) {
    const CityOptions *options = city_options(city);
    static Oracle oracle;
    oracle = (Oracle){tile_x * TILE_CELLS, tile_z * TILE_CELLS, options->road, {{0}}};
    for (int z = 0; z < TILE_CELLS; z++) {
        for (int x = 0; x < TILE_CELLS; x++) {
            oracle.green[z][x] = in_district_core(options, options->width, oracle.origin_x + x) &&
                                 in_district_core(options, options->depth, oracle.origin_z + z);
        }
    }
    CellRect region = {0, 0, min_int(options->width, 3 * TILE_CELLS),
                       min_int(options->depth, 3 * TILE_CELLS)};
    cr_assert(city_walk(city, &(CityWalk){&region, NULL, cross_out_lot, &oracle}, NULL));

    LandCover greens = {0};
    cr_assert(tile_land_cover(generated, tile_x, tile_z, &greens));
    for (size_t i = 0; city_entry_count(city) > 0 && i < greens.rects.count; i++) {
        CoverRect green = greens.rects.items[i];
        for (int n = 0; n < (green.x1 - green.x0) * (green.z1 - green.z0); n++) {
            oracle
                .green[green.z0 + n / (green.x1 - green.x0)][green.x0 + n % (green.x1 - green.x0)] =
                1;
        }
    }
    cr_assert(tile_land_cover(city, tile_x, tile_z, &greens));
    size_t count = greens.rects.count;
    for (size_t i = 0; i < count; i++) {
        for (int z = greens.rects.items[i].z0; z < greens.rects.items[i].z1; z++) {
            for (int x = greens.rects.items[i].x0; x < greens.rects.items[i].x1; x++) {
                oracle.green[z][x]--;
            }
        }
    }
    land_cover_free(&greens);
    int wrong = 0;
    for (int cell = 0; cell < TILE_CELLS * TILE_CELLS; cell++) {
        wrong += oracle.green[cell / TILE_CELLS][cell % TILE_CELLS] != 0;
    }
    cr_expect_eq(wrong, 0, "%s, tile %d,%d: %d cells", name, tile_x, tile_z, wrong);
    return count;
}

Test(greens, cover_all_leftover_ground_once_and_nothing_else) {
    size_t count = 0;
    for (uint32_t i = 0; i < COUNT_OF(SAMPLE_CITIES); i++) {
        SampleCity sample = SAMPLE_CITIES[i];
        City *city = sample_city(sample, i), *generated = sample_city(sample, i);
        if (i % 2 == 0 && min_int(sample.width, sample.depth) > 200) {
            store_block(city, (Lot){120, 110, 20, 17, 2});
        }
        for (int z = 0; z < 2 && z * TILE_CELLS < sample.depth; z++) {
            for (int x = 0; x < 2 && x * TILE_CELLS < sample.width; x++) {
                count += expect_exact_cover(city, generated, x, z, sample.name);
            }
        }
        city_destroy(city);
        city_destroy(generated);
    }
    cr_expect_gt(count, 100);
}
