// A city: a source's buildings, laid out tile by tile on demand, and the stored buildings that
// displace them.
//
// Functions marked "any thread" may run together. All others need the city to themselves, and
// those that change it invalidate every Tile and Building pointer.
#pragma once

#include "base/hash.h"
#include "base/lon_lat.h"
#include "base/pool.h"
#include "building/entry.h"
#include "kit/model_scene.h"
#include "kit/street_grid.h"
#include "kit/surroundings.h"
#include "layout/haunts.h"
#include "layout/profile.h"
#include "layout/roads.h"
#include "layout/sights.h"
#include "layout/summary.h"
#include "terrain/terrain.h"

typedef struct City City;
typedef struct SourceRules SourceRules; // layout/source.h

// The buildings whose corners lie in one tile, in an order that depends on the city alone.
// The source's come first. They may reach into the next tiles, and turned ones into any neighbour.
typedef struct Tile {
    const Building *buildings;
    int count;
    Bounds bounds;     // of them all, if there are any
    int top_floors;    // of the tallest
    int end_x, end_z;  // no unturned lot reaches beyond these city cells
    uint64_t revision; // changes when an edit changes this tile's buildings
} Tile;

// Lays out nothing yet. NULL, with the reason, for bad options or a district too large for memory.
City *city_create(const CityOptions *options, Error *error);

// A city of another source's buildings. It owns `data` from now on, even if it fails.
City *city_create_from(const CityOptions *options, const SourceRules *rules, void *data,
                       Error *error);

// Another city of the same source and seed, with nothing stored or laid out.
City *city_create_again(const City *city, Error *error);

// Gives a city that has none yet the entries and the additions of another. With `highlighted` they
// are tinted, and so is all that is stored or added later.
bool city_copy_changes(City *city, const City *from, bool highlighted, Error *error);
bool city_has_changes(const City *city);

void city_destroy(City *city);

// Any thread.
const CityOptions *city_options(const City *city);
const CityProfile *city_profile(const City *city);

// The source's data if these are its rules, else NULL. Any thread.
void *city_source_data(const City *city, const SourceRules *rules);

// Any thread. Only a reseed changes it.
const Terrain *city_terrain(const City *city);

// Forgets everything that was generated. Stored buildings stay.
void city_reseed(City *city, uint32_t seed);

// Differs for every city created and after every reseed, even to the same seed. Any thread.
uint64_t city_epoch(const City *city);

// The same, but a reseed leaves it as it is where the ground takes no seed.
uint64_t city_ground_epoch(const City *city);

// Lays out what the tile needs on first use. NULL only when memory runs out. Any thread.
const Tile *city_tile(City *city, int tile_x, int tile_z);

// The tile if it is laid out already, else NULL. Any thread.
const Tile *city_tile_if_ready(City *city, int tile_x, int tile_z);

// Bounds that hold for every building, stored ones too, without laying anything out: its storeys,
// and how many cells it reaches from its corner along x or z. Any thread.
int city_max_floors(const City *city);
int city_max_lot(const City *city);

// These lay nothing out either. The bounds hold the square's land and buildings but not its trees,
// and are quick. Any thread.
Bounds city_square_bounds(const City *city, TileSquare square);
double city_square_stature(const City *city, TileSquare square); // no building is taller
SquareSummary city_square_summary(const City *city, TileSquare square);

// Into how many parts each way the source can sketch a tile: 1 if it has only summaries.
int city_sketch_parts(const City *city);

// Only where that is more than 1, and they know nothing of stored buildings. See SourceRules. The
// second is false when memory runs out or the visitor is.
void city_sketch(const City *city, TileSquare tile, int across, SquareSummary *parts);
bool city_visit_skyline(City *city, TileSquare square, int top,
                        bool (*visit)(void *context, const Building *building), void *context);

// Appends a tile's ground. False when memory runs out. Any thread.
bool city_ground(City *city, int tile_x, int tile_z, GroundDetail detail, Ground *ground);

// Only its trees and lamps, which is quicker.
bool city_props(City *city, int tile_x, int tile_z, GroundDetail detail, PropList *props);

// Replaces `cover` with the same ground as it is seen from afar.
bool tile_land_cover(City *city, int tile_x, int tile_z, LandCover *cover);

// The fine ground of some cells of one tile, with nothing left to the backdrop. They may be any of
// city_ground_extent, which has a belt of fields round a street grid.
bool city_whole_ground(City *city, TileSquare tile, CellRect cells, Ground *ground);
CellRect city_ground_extent(const City *city);

// Any thread.
StreetGrid city_street_grid(const City *city);

// The ground at a place in metres; beyond the city there are fields. Any thread.
GroundSpot city_ground_at(City *city, PointXZ place);

// The height of the raised way or the parapet that feet at a place would meet, or -INFINITY. They
// pass under a bridge, but not under an embankment. Any thread.
double city_deck_height(const City *city, Vec3 place);

// No raised way is more metres than this above the ground.
double city_highest_deck(const City *city);

// Of no width, unless the source has its own. Any thread.
Surroundings city_surroundings(const City *city, PointXZ eye);

// Appends the roads for traffic, as far as their whole width is within some cells of the city.
// Those that a building stands on are left out. False when memory runs out. Any thread.
bool city_roads(const City *city, CellRect cells, RoadList *roads);

// Appends the haunts whose middles are in some cells of one tile, but for those that a stored
// building stands on. False when memory runs out. Any thread.
bool city_haunts(const City *city, HauntKind kind, CellRect cells, HauntList *haunts);
bool city_has_haunts(const City *city);

// Whether a building is in the way of a vehicle, on a road or next to one. Any thread.
bool city_obstructs(const City *city, TurnedRect rect);

// False if the city lies nowhere on the earth. Any thread.
bool city_location(const City *city, LonLat *location);

// The model that stands in for the city, or NULL. Any thread.
const ModelScene *city_scene(const City *city);

// False if the source has none. Any thread.
bool city_sights(const City *city, Sights *sights);

// Changes when an edit changes a square's ground or its buildings, and is quick. Any thread.
uint64_t city_square_revision(const City *city, TileSquare square);

// Changes with any edit and any seed, and differs between cities.
static inline uint64_t city_version(const City *city) {
    return mix(city_epoch(city), city_square_revision(city, whole_city(city_options(city))));
}

// Visits the buildings whose lots meet an area, the stored ones first. False if the visitor stops
// it by returning false, or when memory runs out. Any thread.
typedef bool (*BuildingVisitor)(void *context, const Building *building);
bool city_visit_area(City *city, TurnedRect area, BuildingVisitor visit, void *context);

// Copies the building that has floor at a place in metres, or at the middle of a cell, or else one
// whose lot is there; false on free ground or outside the city. Any thread.
bool city_building_at_place(City *city, PointXZ place, Building *building);
bool city_building_at(City *city, int x, int z, Building *building);

// Any building's storeys, rooms and stairs. False when memory runs out. Any thread.
typedef struct Interior Interior; // building/interior.h
bool city_interior(const City *city, const Building *building, Interior *interior);

// The whole plan, with rooms, doors and stairs; a building with a footprint has none.
// False when memory runs out. Any thread.
bool city_plan(const City *city, const Building *building, Plan *plan);

// Only the cells and the external walls, which is much faster and all that a shell needs.
// An edited building gives its whole plan. Any thread.
bool city_outline(const City *city, const Building *building, Plan *plan);

// Visits every building with bounded memory, outside the tile cache: generated ones in placement
// order, then stored ones. Districts are laid out on the pool; the visitor runs on the calling
// thread and stops the walk by returning false, having filled the error itself.
typedef struct CityWalk {
    const CellRect *region; // only buildings whose corners are inside; NULL for all
    Pool *pool;
    BuildingVisitor visit;
    void *context;
} CityWalk;
bool city_walk(const City *city, const CityWalk *walk, Error *error);

// Lays out the whole city without keeping it. The digest covers the lots, the generator's version
// and rules, and the stored buildings. A scene's objects count as buildings.
typedef struct CityCensus {
    uint64_t buildings, digest;
} CityCensus;
bool city_census(const City *city, Pool *pool, CityCensus *census, Error *error);

// Stores a copy, replacing any entry at the same corner. Refuses one that leaves the city, or whose
// floors meet another entry's.
bool city_store(City *city, const Entry *given, Error *error);

// The same refusals, as if `ignored`, which is NULL or one of the city's entries, were not there.
// Any thread.
bool city_can_store(const City *city, const Entry *entry, const Entry *ignored, Error *error);

// If another entry has its corner, names it by a cell next to that, and shifts it back to where it
// stood. False if none is free. Any thread.
bool city_free_corner(const City *city, Entry *entry);

// Drops the entry at this corner, if any, which brings back what it displaced.
void city_unstore(City *city, int x, int z);

// Entries in the order they were first stored. Any thread.
size_t city_entry_count(const City *city);
const Entry *city_entry(const City *city, size_t index);
const Entry *city_find_entry(const City *city, int x, int z);

// What decides a stored entry's place in that order. Undo gives an entry its former rank back.
uint32_t city_entry_rank(const City *city, int x, int z);
void city_restore_rank(City *city, int x, int z, uint32_t rank);

// The building that an entry stands for; NULL for a removal or a correction. Any thread.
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
void city_evict(City *city, size_t max_bytes);
