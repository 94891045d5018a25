// What the module in reader/ offers: all that needs libosmium, yajl, expat, PROJ or GEOS.
#pragma once

#include "map/load.h"
#include "map/map.h"

#define MAP_MODULE_SYMBOL "citymark_map_module"

typedef struct MapModule {
    const char *version; // CITYMARK_VERSION
    Map *(*read)(const MapOptions *options, Error *error);
} MapModule;

// Stays loaded. NULL, saying what is missing, if there is none. Any thread.
const MapModule *map_module(Error *error);
