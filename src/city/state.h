// The inside of a City, shared by the files that implement city.h.
#pragma once

#include "city/background.h"
#include "layout/entries.h"

#include <math.h>

struct City {
    CitySource source;
    SourceLimits limits; // of the source
    CityProfile profile;
    uint64_t epoch, ground_epoch;
    Entries entries;

    Gate gate;
    pthread_mutex_t wanting;
    WantedTiles wanted;
};

// Goes before every change.
static inline void exclude_readers(City *city) {
    gate_clear(&city->gate, INFINITY);
}

// Brings the cached tiles that an entry on these cells can affect up to date.
void refresh_tiles(City *city, CellRect cells);
