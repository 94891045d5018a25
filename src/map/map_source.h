// The inside of a map's city, shared by the files that implement map_city.h.
#pragma once

#include "city/city.h"
#include "map/footprints.h"

typedef struct MapSource {
    Map *map;
    MapBox window;
    MapLots lots;
    _Atomic(MadeFootprint *) *outlines; // for each tile, once it has been asked for
    MadeFootprint **former_footprints;  // those of the seed before
    atomic_bool out_of_memory;
    BuiltUpPyramid built, water; // of the water only the area counts
    SourceLimits limits;
    Surroundings surroundings;
    _Atomic(Sights *) sights; // these two once they have been asked for
    _Atomic(struct IdSlot *) id_index;
    ARRAY(MapIdText) unknown_ids; // removed, but not in the map as it is now
} MapSource;

// NULL unless the city is a map.
MapSource *map_source_of(const City *city);
