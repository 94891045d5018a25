// Times layout and plan generation on one thread, and layout against the literal rule.
// With --quick it leaves out the literal rule, which takes several seconds.
#include "../../tests/city/literal_rule.h"
#include "city/city.h"
#include "rounds.h"

#include <stdio.h>

enum { SMALL_SIZE = 1000, LARGE_SIZE = 12000, SMALL_REPEATS = 50, CITY_SIZE = 5000 };

typedef bool (*Placer)(const CityOptions *options, int i, int j, LotList *lots);

// Nanoseconds a lot. Repeats take other seeds, which the branch predictor has not learnt; the
// last takes seed 1 and leaves its lots.
static double time_district(Placer place, int size, int repeats, LotList *lots) {
    CityOptions options = city_options_default();
    options.width = options.depth = size;
    options.district = 0;
    options.road = 1;
    size_t placed = 0;
    double start = thread_ns();
    for (options.seed = (uint32_t)repeats; options.seed > 0; options.seed--) {
        lots->count = 0;
        require(place(&options, 0, 0, lots), "out of memory");
        placed += lots->count;
    }
    return (thread_ns() - start) / (double)placed;
}

static void report_one_district(bool with_literal) {
    LotList small = {0}, other = {0};
    double small_ns[ROUNDS], large_ns[ROUNDS], portable_ns[ROUNDS];
    bool vectors = false;
    for (int round = 0; round < ROUNDS; round++) {
        packing_allow_vectors(false);
        portable_ns[round] = time_district(place_district, SMALL_SIZE, SMALL_REPEATS / 5, &other);
        vectors = packing_allow_vectors(true);
        small_ns[round] = time_district(place_district, SMALL_SIZE, SMALL_REPEATS, &small);
        require(same_lots(&small, &other), "the portable path gives other lots");
        large_ns[round] = time_district(place_district, LARGE_SIZE, 1, &other);
    }
    double fast = median(small_ns), large = median(large_ns);
    printf("--district 0 --road 1, vector instructions %s\n", vectors ? "on" : "off");
    printf("  size %-6d %8zu lots %9.0f ns a lot (portable path %.0f)\n", SMALL_SIZE, small.count,
           fast, median(portable_ns));
    printf("  size %-6d %8zu lots %9.0f ns a lot: %.2fx the cost (target: at most 1.5x)\n",
           LARGE_SIZE, other.count, large, large / fast);
    if (with_literal) {
        double literal = time_district(literal_place_district, SMALL_SIZE, 1, &other);
        require(same_lots(&small, &other), "the literal rule gives other lots");
        printf(
            "  literal rule, same lots   %9.0f ns a lot: %.0fx slower (target: at least 3000x)\n",
            literal, literal / fast);
    }
    array_free(&small);
    array_free(&other);
}

// Nanoseconds a building, for regenerating every tile.
static double time_tiles(City *city, uint32_t seed) {
    double start = thread_ns();
    int buildings = 0;
    city_reseed(city, seed);
    for (int z = 0; z * TILE_CELLS < CITY_SIZE; z++) {
        for (int x = 0; x * TILE_CELLS < CITY_SIZE; x++) {
            const Tile *tile = city_tile(city, x, z);
            require(tile != NULL, "out of memory");
            buildings += tile->count;
        }
    }
    return (thread_ns() - start) / buildings;
}

// Nanoseconds a building, over one row of tiles.
static double time_plans(City *city, bool (*make)(const City *, const Building *, Plan *)) {
    Plan plan = {0};
    double start = thread_ns();
    int buildings = 0;
    for (int x = 0; x * TILE_CELLS < CITY_SIZE; x++) {
        const Tile *tile = city_tile(city, x, 0);
        for (int i = 0; i < tile->count; i++, buildings++) {
            require(make(city, &tile->buildings[i], &plan), "out of memory");
        }
    }
    plan_free(&plan);
    return (thread_ns() - start) / buildings;
}

static void report_default_city(void) {
    CityOptions options = city_options_default();
    options.width = options.depth = CITY_SIZE;
    City *city = city_create(&options, NULL);
    require(city != NULL, "out of memory");
    double tile_ns[ROUNDS], outline_ns[ROUNDS], plan_ns[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        tile_ns[round] = time_tiles(city, (uint32_t)round);
        outline_ns[round] = time_plans(city, city_outline);
        plan_ns[round] = time_plans(city, city_plan);
    }
    printf("--size %d, ns a building\n", CITY_SIZE);
    printf("  layout and massing %.0f, outline %.0f, whole plan %.0f\n", median(tile_ns),
           median(outline_ns), median(plan_ns));
    city_destroy(city);
}

int main(int count, char **arguments) {
    bool quick = count == 2 && strcmp(arguments[1], "--quick") == 0;
    require(count == 1 || quick, "the only option is --quick");
    report_one_district(!quick);
    report_default_city();
    return 0;
}
