#include "city/city.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "city/interior.h"
#include "city/outline.h"
#include "city/placement.h"
#include "city/state.h"

static uint64_t next_epoch(void) {
    static atomic_uint_least64_t epochs;
    return ++epochs;
}

// A district is laid out whole, so no part of the city can be had for less.
static bool check_district_fits(const CityOptions *options, Error *error) {
    size_t needed = district_bytes(options), ceiling = memory_ceiling();
    if (needed <= ceiling) {
        return true;
    }
    error_set(error, STATUS_FAILED,
              "laying out one district needs about %s of memory and there is room for %s; try a "
              "smaller --district, or a larger --lot or --road",
              memory_text(needed).text, memory_text(ceiling).text);
    return blame_memory(error);
}

City *city_create(const CityOptions *options, Error *error) {
    if (!city_options_check(options, error) || !check_district_fits(options, error)) {
        return NULL;
    }
    City *city = calloc(1, sizeof *city);
    if (city) {
        city->options = *options;
        city->epoch = next_epoch();
        gate_init(&city->gate);
        pthread_mutex_init(&city->wanting, NULL);
        if (cache_init(&city->cache, tile_count(city))) {
            return city;
        }
    }
    city_destroy(city);
    fail_memory(error);
    return NULL;
}

void city_destroy(City *city) {
    if (city) {
        cache_free(&city->cache);
        entries_free(city);
        pthread_mutex_destroy(&city->wanting);
        gate_free(&city->gate);
        free(city);
    }
}

const CityOptions *city_options(const City *city) {
    return &city->options;
}

void city_reseed(City *city, uint32_t seed) {
    exclude_readers(city);
    cache_clear(&city->cache);
    city->options.seed = seed;
    city->epoch = next_epoch();
}

uint64_t city_epoch(const City *city) {
    return city->epoch;
}

int city_max_floors(const City *city) {
    return max_int(city->options.floors.max, city->entries.max_floors);
}

int city_max_lot(const City *city) {
    return max_int(city->options.lot.max, city->entries.max_lot);
}

bool city_plan(const City *city, const Building *building, Plan *plan) {
    if (building->edited) {
        return plan_copy(plan, building->edited);
    }
    // A stored building that kept its massing may have been generated from another seed.
    const Entry *entry =
        building->revision ? city_find_entry(city, building->lot.x, building->lot.z) : NULL;
    return entry ? plan_copy(plan, &entry->plan) : generate_plan(&city->options, building, plan);
}

bool city_outline(const City *city, const Building *building, Plan *plan) {
    return building->edited ? city_plan(city, building, plan) : generate_outline(building, plan);
}

CityCounters city_counters(const City *city) {
    return (CityCounters){city->districts, city->lots, (double)city->layout_ns / 1e6,
                          city->cache.bytes};
}

void city_trim(City *city, size_t max_bytes) {
    enum { PATIENCE_MS = 2 };
    bool due = city->cache.bytes > max_bytes || city->gate.shut;
    cache_trim(&city->cache, due && gate_clear(&city->gate, PATIENCE_MS) ? max_bytes : SIZE_MAX);
}
