// What the module in reader/ offers: all that needs libosmium, yajl, expat, PROJ or GEOS.
#pragma once

#include "ground/ground.h"
#include "map/cover.h"
#include "map/load.h"

#define MAP_MODULE_SYMBOL "citymark_map_module"

typedef struct MapModule {
    const char *version; // CITYMARK_VERSION
    Map *(*read)(const MapOptions *options, Error *error);
    // Appends a tile's flat ground, its kerbs, banks and parapets. False when memory runs out.
    bool (*surfaces)(const MapTile *tile, GroundDetail detail, Ground *ground);
} MapModule;

// Stays loaded. NULL, saying what is missing, if there is none. Any thread.
const MapModule *map_module(Error *error);
