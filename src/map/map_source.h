// The inside of a map's city, shared by the files that implement map_city.h.
#pragma once

#include "building/overlap.h"
#include "city/city.h"
#include "kit/surroundings.h"
#include "layout/roads.h"
#include "layout/sights.h"
#include "map/footprints.h"
#include "map/map_city.h"

typedef struct MapSource {
    Map *map;
    MapBox window;
    MapLots lots;
    _Atomic(MadeFootprint *) *footprints; // for each tile, once it has been asked for
    MadeFootprint **former_footprints;    // those of the seed before
    atomic_bool out_of_memory;
    BuiltUpPyramid built, water; // of the water only the area counts
    SourceLimits limits;
    Surroundings surroundings;
    _Atomic(Sights *) sights; // these two once they have been asked for
    _Atomic(struct IdSlot *) id_index;
    ARRAY(MapIdText) unknown_ids;         // removed, but not in the map as it is now
    NamedCorrections unknown_corrections; // the same
} MapSource;

// NULL unless the city is a map.
MapSource *map_source_of(const City *city);

// The building or the part whose lot has this corner, or NULL, as it is if `own` is.
const MapBuilding *building_at_corner(const MapSource *own, int x, int z);

// What the built-in cameras see of a map: the place in Map.densest and what lies about it.
// The same for every seed. False when memory runs out.
bool map_find_sights(const Map *map, Sights *sights);

// A map's streets and motorways, for traffic. Pure: any thread.
// Appends those that may meet the cells. False when memory runs out.
bool map_roads(const Map *map, CellRect cells, RoadList *roads);

// As in SourceRules. Pure: any thread.
bool map_haunts(const Map *map, HauntKind kind, CellRect cells, HauntList *haunts);

static inline MapBox box_of_cells(CellRect cells) {
    enum { CELL_MM = CELL_METRES * MM };
    return (MapBox){{cells.x * CELL_MM, cells.z * CELL_MM},
                    {(cells.x + cells.width) * CELL_MM, (cells.z + cells.depth) * CELL_MM}};
}

// Whether a building that a bus could not pass under meets the rectangle.
bool map_obstructs(const Map *map, TurnedRect rect);

// The longest stretches of the map's rim that are water.
Surroundings map_surroundings(const Map *map);

// The streets of a map that are best to take a camera along: long, straight, and lined with
// buildings.
// Fills the ways of the sights from near their heart. Where the map has no streets, they are the
// gaps between its buildings. False when memory runs out.
bool find_drives(const Map *map, Sights *sights);
