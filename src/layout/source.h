// Where a city's buildings and ground come from. The tiles ask a source, lay the stored buildings
// over its answer, and nothing beyond them knows which source it was.
#pragma once

#include "base/cache.h"
#include "base/lon_lat.h"
#include "base/rotation.h"
#include "building/entry.h"
#include "building/options.h"
#include "ground/backdrop.h"
#include "kit/model_scene.h"
#include "kit/surroundings.h"
#include "layout/haunts.h"
#include "layout/profile.h"
#include "layout/roads.h"
#include "layout/sights.h"
#include "layout/summary.h"
#include "terrain/terrain.h"

typedef struct SourceRules SourceRules;

typedef struct CitySource {
    const SourceRules *rules;
    void *data; // the rules' own
    CityOptions options;
    const Terrain *terrain; // never NULL
    Cache cache;            // the city's; CACHE_DISTRICTS items are the source's to use
    atomic_uint_least64_t districts, lots, layout_ns; // as in CityCounters
} CitySource;

// A pass over a region, cut into runs that can be laid out on their own. The lots of its runs
// include all whose corners are in the region.
typedef struct LotRuns {
    int first_column, first_row, columns; // of whatever the source is made of
    size_t units, units_a_run, count;
    size_t bytes_a_run;
} LotRuns;

typedef struct Entries Entries;

// The tile whose ground is wanted. Stored buildings are let into it afterwards.
typedef struct GroundQuery {
    int tile_x, tile_z;
    const Entries *entries; // NULL if none is near the tile
} GroundQuery;

// What bounds every building of a source.
typedef struct SourceLimits {
    int floors, lot;     // as in Lot; `lot` is the longer side
    int road;            // the cells round a stored building in which it may change the ground
    int pavement_cm;     // how far stored buildings are paved all round; at most half a cell
    double highest_deck; // metres above the ground
} SourceLimits;

typedef struct MadeBuilding {
    Building building;
    void *block;    // from malloc, that it or those after it point into; may be NULL
    bool uncounted; // it is only a further part of a building
    uint32_t whole; // is the same for the parts of one added building
} MadeBuilding;

// All but the last two may run on many threads at once. Those that return a bool are false when
// memory runs out. Those marked "optional" may be NULL.
struct SourceRules {
    // Appends the lots whose corners lie in a tile of the city, always in the same order.
    bool (*tile_lots)(CitySource *source, int tile_x, int tile_z, LotList *lots);
    // Fills all of the building, seated on the terrain. What it points to lasts until the source is
    // reseeded.
    void (*make_building)(const CitySource *source, PlacedLot placed, Building *building);
    // Optional: false for a lot that is only a further part of a building.
    bool (*counts)(const CitySource *source, PlacedLot placed);
    // Optional: appends the other parts of the building that this is a part of.
    bool (*other_parts)(const CitySource *source, const Building *part, BuildingList *parts);
    // Optional: the building at an entry's corner, as the entry corrects it. It has no block when
    // memory runs out.
    MadeBuilding (*correct)(const CitySource *source, const Entry *entry);
    bool ignores_keys; // so that any lot can be made into a building

    // Optional, together: lots in bounded memory, and outside the cache. Else runs are tiles.
    LotRuns (*plan_runs)(const CitySource *source, CellRect region);
    bool (*run_lots)(const CitySource *source, const LotRuns *runs, size_t index, LotList *lots);

    // Optional: else the land is flat. Asked once, and NULL when memory runs out. The source keeps
    // it, and reshapes it when it is reseeded.
    const Terrain *(*terrain)(CitySource *source);

    // Optional: else it is generated_profile. Asked once.
    CityProfile (*profile)(const CitySource *source);
    SourceLimits (*limits)(const CitySource *source);
    // Only `top` and `overhang`, which are wanted for every square that a frame meets.
    BuiltUp (*extent)(const CitySource *source, TileSquare square);
    // All but `land`.
    SquareSummary (*summary)(const CitySource *source, TileSquare square);
    // Optional, together, where much less work than a layout tells much more than a summary. A
    // sketch is the summaries of a tile's parts, row by row, less their extents.
    void (*sketch)(const CitySource *source, TileSquare tile, int across, SquareSummary *parts);
    // Appends the lots with corners in some cells whose bulk, as against a spire or a chimney, may
    // stand out above `top` metres. They need no order.
    bool (*skyline)(const CitySource *source, CellRect cells, int top, LotList *lots);

    // Adds to a plan all that lies in its frame or touches it, at its detail.
    void (*plan_site)(CitySource *source, const GroundQuery *query, SitePlan *plan);
    const GroundLayer *layers; // of those plans
    // Optional: the streets that are left to the backdrop. It is asked in every frame.
    StreetGrid (*street_grid)(const CitySource *source);
    // Optional: else all is street. The place is in the city, in metres.
    GroundSpot (*spot)(CitySource *source, PointXZ place);
    // Optional: else the backdrop is the grid's. It is asked in every frame.
    Surroundings (*surroundings)(const CitySource *source, PointXZ eye);
    // Optional: see city_deck_height.
    double (*deck)(const CitySource *source, Vec3 place);
    // Optional: appends the roads for traffic that may meet some cells.
    bool (*roads)(const CitySource *source, CellRect cells, RoadList *roads);
    // Optional, where the source's buildings may stand on or close to its roads.
    bool (*obstructs)(const CitySource *source, TurnedRect rect);
    // Optional: appends at least the haunts whose middles are in some cells of one tile.
    bool (*haunts)(const CitySource *source, HauntKind kind, CellRect cells, HauntList *haunts);
    // Optional: else the cameras take the city for a grid of avenues. It is asked in every frame.
    void (*sights)(const CitySource *source, Sights *sights);

    // Optional: a model that is drawn in place of buildings and ground.
    const ModelScene *(*scene)(const CitySource *source);

    // Optional: where on the earth the city's middle lies, with +x east and -z north.
    LonLat (*location)(const CitySource *source);

    // Optional, for a source that its options do not describe: see city_create_again.
    struct City *(*create_again)(const CitySource *source, Error *error);

    void (*reseed)(CitySource *source);  // optional: options.seed has changed
    void (*destroy)(CitySource *source); // optional
};

// Adds a rectangle of the city to a plan, and gives its corners there.
void plan_turned_rect(SitePlan *plan, const GroundQuery *query, int layer, TurnedRect rect,
                      PointCm corners[4]);

// Keeps the ground out of a building's ground floor, where that can be seen.
void plan_ground_floor(SitePlan *plan, const GroundQuery *query, const Building *building);

static inline size_t tile_count(const CityOptions *options) {
    return (size_t)tiles_across(options->width) * (size_t)tiles_across(options->depth);
}

static inline size_t tile_place(const CityOptions *options, int tile_x, int tile_z) {
    return (size_t)tile_z * (size_t)tiles_across(options->width) + (size_t)tile_x;
}
