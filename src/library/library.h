// Between the public types and ours. A citymark_city is a City, and a citymark_plan an Entry.
#pragma once

#include "city/city.h"
#include "citymark.h"

struct citymark_plan {
    Entry entry;
};

// Not const, because reading a city lays out its tiles. That is safe on any thread.
static inline City *city_of(const citymark_city *city) {
    return (City *)city;
}

static inline citymark_lot public_lot(Lot lot) {
    return (citymark_lot){lot.x, lot.z, lot.width, lot.depth, lot.floors};
}

static inline CellRect cells_of(const citymark_region *region) {
    return region ? (CellRect){region->x, region->z, region->width, region->depth}
                  : (CellRect){0, 0, MAX_CITY_CELLS, MAX_CITY_CELLS};
}

// The whole ground reaches beyond the map.
static inline CellRect ground_cells_of(const citymark_city *city, const citymark_region *region) {
    return region ? cells_of(region) : city_ground_extent(city_of(city));
}

// Returns `succeeded`, and unless it is true hands the error to the caller, who may want none.
bool report(bool succeeded, const Error *cause, citymark_error *error);

// False, with a message that names the argument, unless low <= value <= high.
bool check_argument(const char *name, long long value, long long low, long long high, Error *error);

bool check_levels(citymark_merge merge, citymark_detail detail, Error *error);

// The index of a name, in any letter case. False, with advice, if there is none.
bool find_name(const char *what, const char *typed, const char *const *names, int count, int *index,
               Error *error);

bool find_building(const citymark_city *city, int x, int z, Building *building, Error *error);

// Appends the pieces of the building that has this id, which is one but on a map. False if none.
bool find_pieces(const citymark_city *city, const char *id, BuildingList *pieces, Error *error);
