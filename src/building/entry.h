// An entry of a city file. With no floors it removes the source's building whose corner is x, z,
// or else corrects it.
#pragma once

#include "building/overlap.h"

// What the user knows better of a mapped building, as in BuildingTraits. Zero is as mapped.
typedef struct Correction {
    float height, levels, roof_height;
    uint32_t colour, roof_colour;
    uint8_t roof, fabric, roof_fabric;
} Correction;

typedef struct Entry {
    int x, z;
    Shift shift; // these two as in Building
    double angle;
    Look look;
    uint8_t order; // as in Building
    Plan plan;
    Correction correction;
} Entry;

static inline bool entry_corrects(const Entry *entry) {
    const Correction *fix = &entry->correction;
    return fix->height > 0 || fix->levels > 0 || fix->roof_height > 0 || fix->colour ||
           fix->roof_colour || fix->roof || fix->fabric || fix->roof_fabric;
}

static inline BuildingSpace entry_space(const Entry *entry) {
    return space_at(entry->x, entry->z, entry->shift, entry->angle);
}

static inline TurnedRect entry_lot_rect(const Entry *entry) {
    return turned_cells(entry_space(entry), entry->plan.width, entry->plan.depth);
}
