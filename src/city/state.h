// The inside of a City, shared by the files that implement city.h.
#pragma once

#include "city/background.h"
#include "city/cache.h"
#include "city/entries.h"

#include <math.h>

struct City {
    CityOptions options;
    uint64_t epoch;
    Entries entries;
    Cache cache;
    atomic_uint_least64_t districts, lots, layout_ns;

    Gate gate;
    pthread_mutex_t wanting;
    WantedTiles wanted;
};

// Goes before every change.
static inline void exclude_readers(City *city) {
    gate_clear(&city->gate, INFINITY);
}

static inline size_t tile_count(const City *city) {
    return (size_t)tiles_across(city->options.width) * (size_t)tiles_across(city->options.depth);
}

static inline size_t tile_place(const City *city, int tile_x, int tile_z) {
    return (size_t)tile_z * (size_t)tiles_across(city->options.width) + (size_t)tile_x;
}

// Brings the cached tiles that an entry on this lot can affect up to date.
void refresh_tiles(City *city, Lot lot);
