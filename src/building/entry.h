// An entry of a city file. With no floors it removes the source's building whose corner is x, z.
#pragma once

#include "building/overlap.h"

typedef struct Entry {
    int x, z;
    Shift shift; // these two as in Building
    double angle;
    Look look;
    uint8_t order; // as in Building
    Plan plan;
} Entry;

static inline BuildingSpace entry_space(const Entry *entry) {
    return space_at(entry->x, entry->z, entry->shift, entry->angle);
}

static inline TurnedRect entry_lot_rect(const Entry *entry) {
    return turned_cells(entry_space(entry), entry->plan.width, entry->plan.depth);
}
