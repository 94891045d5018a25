// What the module in reader/ and elevation/ offers: all that needs libosmium, PROJ, GEOS or
// libtiff.
#pragma once

#include "base/height_grid.h"
#include "map/load.h"
#include "map/places.h"

typedef ARRAY(LonLat) LonLatList;

typedef struct MapModule {
    const char *version; // CITYMARK_VERSION
    Map *(*read)(const MapOptions *options, Error *error);
    // See elevation/elevation.h.
    bool (*read_elevation)(Map *map, const MapOptions *options, HeightGrid *const grids[2],
                           Error *error);
    bool (*read_track)(const char *path, LonLatList *points, Error *error); // see reader/gpx.h
    NameKey (*fold_name)(const char *name);
    BuildingTraits (*read_building_tag)(const char *key, const char *value);
} MapModule;

// Stays loaded. NULL, saying what is missing, if there is none. Any thread.
const MapModule *map_module(Error *error);
