// The inside of a City, shared by the files that implement city.h.
#pragma once

#include "city/additions.h"
#include "city/background.h"
#include "layout/entries.h"

#include <math.h>

typedef struct Standing {
    Addition addition;
    StoredList stored; // its parts
} Standing;

struct City {
    CitySource source;
    SourceLimits limits; // of the source
    CityProfile profile;
    uint64_t epoch, ground_epoch;
    Entries entries;
    ARRAY(Standing) additions;
    Bounds model_bounds; // of those that are models, once there are any additions
    bool highlights;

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

// The tiles in which one of the source's lots that overlaps these cells can have its corner.
TileRange tiles_reaching(const City *city, CellRect cells);

static inline CellRect bounds_cells(const Bounds *box) {
    int x = (int)floor(box->min.x / CELL_METRES), z = (int)floor(box->min.z / CELL_METRES);
    return (CellRect){x, z, (int)floor(box->max.x / CELL_METRES) + 1 - x,
                      (int)floor(box->max.z / CELL_METRES) + 1 - z};
}

// The building must be a stored one, which has its footprint and its proxy to itself.
void highlight_footprint(Building *building);

void free_additions(City *city);

// As SourceRules.other_parts, for any building with a footprint. The list starts empty.
bool find_other_parts(const City *city, const Building *part, BuildingList *parts);
