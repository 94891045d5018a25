// Cities of every shape that the ground and the cameras have to cope with.
#pragma once

#include "city/city.h"

#include <criterion/criterion.h>

typedef struct SampleCity {
    const char *name;
    int width, depth, district, avenue, road, max_lot, max_floors;
    bool empty;
} SampleCity;

static const SampleCity SAMPLE_CITIES[] = {
    {"usual", 500, 500, 100, 4, 2, 19, 19, false},
    {"one district", 300, 300, 0, 4, 1, 19, 19, false},
    {"no avenues", 400, 400, 50, 0, 2, 19, 19, false},
    {"alleys", 400, 300, 37, 1, 1, 9, 40, false},
    {"narrow avenues", 400, 400, 61, 3, 2, 19, 8, false},
    {"skyscrapers", 900, 900, 150, 8, 3, 64, 200, false},
    {"bungalows", 300, 300, 100, 4, 2, 6, 1, false},
    {"wide roads", 300, 300, 120, 4, 16, 19, 19, false},
    {"huge", 100000, 100000, 100, 4, 2, 19, 19, false},
    {"strip", 3000, 30, 100, 4, 2, 19, 19, false},
    {"clipped avenue", 101, 310, 100, 4, 2, 19, 19, false},
    {"village", 40, 40, 100, 4, 2, 9, 200, false},
    {"one cell", 1, 1, 100, 4, 2, 19, 19, false},
    {"empty", 250, 250, 100, 4, 2, 19, 19, true},
};

static inline City *sample_city(SampleCity sample, uint32_t seed) {
    CityOptions options = city_options_default();
    options.width = sample.width;
    options.depth = sample.depth;
    options.seed = seed;
    options.district = sample.district;
    options.avenue = sample.avenue;
    options.road = sample.road;
    options.lot.max = sample.max_lot;
    options.floors.max = sample.max_floors;
    options.empty = sample.empty;
    City *city = city_create(&options, NULL);
    cr_assert_not_null(city, "%s", sample.name);
    return city;
}

// Stores a building that fills its lot but for one corner cell. It has no walls.
static inline void store_block(City *city, Lot lot) {
    Entry entry = {.x = lot.x, .z = lot.z};
    cr_assert(plan_reset(&entry.plan, lot.width, lot.depth, lot.floors));
    for (int storey = 0; storey < lot.floors; storey++) {
        for (int cell = 1; cell < lot.width * lot.depth; cell++) {
            *plan_at(&entry.plan, storey, cell % lot.width * 2 + 1, cell / lot.width * 2 + 1) =
                CELL_FLOOR;
        }
    }
    Error error;
    cr_assert(city_store(city, &entry, &error), "%s", error.message);
    plan_free(&entry.plan);
}
