// A city: generated buildings, laid out tile by tile on demand, and the stored buildings that
// displace them.
//
// Functions marked "any thread" may run together. All others need the city to themselves, and
// those that change it invalidate every Tile and Building pointer.
#pragma once

#include "base/pool.h"
#include "city/options.h"
#include "city/plan.h"
#include "city/space.h"

typedef struct City City;

// The buildings whose corners lie in one tile, in an order that depends on the city alone.
// They may reach up to MAX_LOT_CELLS - 1 into the next tiles.
typedef struct Tile {
    const Building *buildings;
    int count;
    int top_floors;    // of the tallest
    int end_x, end_z;  // no lot reaches beyond these map cells
    uint64_t revision; // changes when an edit changes this tile's buildings
} Tile;

// Lays out nothing yet. NULL, with the reason, for bad options or a district too large for memory.
City *city_create(const CityOptions *options, Error *error);
void city_destroy(City *city);

// Any thread.
const CityOptions *city_options(const City *city);

// Forgets everything that was generated. Stored buildings stay.
void city_reseed(City *city, uint32_t seed);

// Differs for every city created and after every reseed, even to the same seed. Any thread.
uint64_t city_epoch(const City *city);

// Lays out what the tile needs on first use. NULL only when memory runs out. Any thread.
const Tile *city_tile(City *city, int tile_x, int tile_z);

// The tile if it is laid out already, else NULL. Any thread.
const Tile *city_tile_if_ready(City *city, int tile_x, int tile_z);

// Bounds that hold for every building, stored ones too, without laying anything out. Any thread.
int city_max_floors(const City *city);
int city_max_lot(const City *city);

// Copies the building whose lot covers a cell; false on free ground or off the map. Any thread.
bool city_building_at(City *city, int x, int z, Building *building);

// The whole plan, with rooms, doors and stairs. False when memory runs out. Any thread.
bool city_plan(const City *city, const Building *building, Plan *plan);

// Only the cells and the external walls, which is much faster and all that a shell needs.
// An edited building gives its whole plan. Any thread.
bool city_outline(const City *city, const Building *building, Plan *plan);

// Visits every building with bounded memory, outside the tile cache: generated ones in placement
// order, then stored ones. Districts are laid out on the pool; the visitor runs on the calling
// thread and stops the walk by returning false, having filled the error itself.
typedef struct CellRect {
    int x, z, width, depth;
} CellRect;
typedef bool (*BuildingVisitor)(void *context, const Building *building);
typedef struct CityWalk {
    const CellRect *region; // only buildings whose corners are inside; NULL for all
    Pool *pool;
    BuildingVisitor visit;
    void *context;
} CityWalk;
bool city_walk(const City *city, const CityWalk *walk, Error *error);

// Lays out the whole map without keeping it. The digest covers the lots, the generator's version
// and rules, and the stored buildings.
typedef struct CityCensus {
    uint64_t buildings, digest;
} CityCensus;
bool city_census(const City *city, Pool *pool, CityCensus *census, Error *error);

// An entry of a city file. With no floors it removes the generated building whose corner is x, z.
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

// Stores a copy, replacing any entry at the same corner. Refuses one that leaves the map or
// overlaps another entry. An entry that equals what the generator makes of its lot keeps its
// massing, so a baked city draws as fast as a generated one.
bool city_store(City *city, const Entry *entry, Error *error);

// Drops the entry at this corner, if any, which brings back what it displaced.
void city_unstore(City *city, int x, int z);

// Entries in the order they were first stored. Any thread.
size_t city_entry_count(const City *city);
const Entry *city_entry(const City *city, size_t index);
const Entry *city_find_entry(const City *city, int x, int z);

// What decides a stored entry's place in that order. Undo gives an entry its former rank back.
uint32_t city_entry_rank(const City *city, int x, int z);
void city_restore_rank(City *city, int x, int z, uint32_t rank);

// The building that an entry stands for; NULL for a removal. Any thread.
const Building *city_entry_building(const City *city, size_t index);

// Running totals since the city was created, but for `bytes`, which is what the cache holds now.
typedef struct CityCounters {
    uint64_t districts, lots; // laid out for tiles
    double layout_ms;         // summed over threads
    size_t bytes;
} CityCounters;
CityCounters city_counters(const City *city);

// Call once a frame: drops the longest unused tiles and districts until the cache fits. That is
// put off while a thread in the background is long at work: see background.h.
void city_trim(City *city, size_t max_bytes);
