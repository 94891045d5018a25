// A real map as a city's source. Those that take a const City are for any thread.
#pragma once

#include "city/city.h"
#include "map/map.h"

// The map's size, and this seed.
CityOptions map_city_options(const Map *map, uint32_t seed);

// Of its city with these options.
CityProfile map_profile(const Map *map, const CityOptions *options);

// Of the options only the seed and the size count: a size below the map's keeps the buildings in a
// rectangle of that size about the densest place. The city shares the map.
City *map_city_create(Map *map, const CityOptions *options, Error *error);

// Removes every piece of the footprints that have these ids. Call it once at most.
bool map_city_remove(City *city, char *const *ids, size_t count, Error *error);

// Visits the ids of what is removed, some more than once, and those given above that named nothing.
// False if the visitor stops it.
typedef bool (*IdVisitor)(void *context, const char *id);
bool city_removed_ids(const City *city, IdVisitor visit, void *context);

typedef struct NamedCorrection {
    MapIdText id; // first, so that these sort as ids do
    Correction correction;
} NamedCorrection;

typedef ARRAY(NamedCorrection) NamedCorrections;

// Corrects every piece that has no entry yet. Sets `unknown` to an id that names nothing, if any.
// Call it once at most.
bool map_city_correct(City *city, const NamedCorrections *corrections, const char **unknown,
                      Error *error);

// As city_removed_ids.
typedef bool (*CorrectionVisitor)(void *context, const char *id, const Correction *correction);
bool city_corrections(const City *city, CorrectionVisitor visit, void *context);

// NULL unless the city is a map.
const Map *city_map(const City *city);

// MAP_CREDIT where the city's data asks for it, else NULL.
const char *city_credit(const City *city);

typedef struct MappedBuilding {
    MapIdText id;     // of its footprint, such as "way/123"
    const char *name; // strangers' text, in UTF-8 with no control characters; "" if it has none
    double height;    // metres, of this part
    bool guessed, corrected; // if it is corrected, the height is of the whole
} MappedBuilding;

// False unless one of the map's buildings or parts has its lot's corner on this cell.
bool city_mapped_building(const City *city, int x, int z, MappedBuilding *about);

// Of the tallest piece of that building, which must exist, as it is corrected.
struct BuildingForm city_mapped_form(const City *city, int x, int z);

// city_mapped_building for any building. One that is not the map's has its corner for an id, as in
// "2,2".
MappedBuilding city_about_building(const City *city, const Building *building);

// Visits the corners of all the pieces of that building, its own too: a removal at each takes the
// whole away. False if the visitor stops it.
typedef bool (*CornerVisitor)(void *context, int x, int z);
bool city_mapped_pieces(const City *city, int x, int z, CornerVisitor visit, void *context);
