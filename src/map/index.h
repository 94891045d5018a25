// Lists a map's features by tile. Each is false when memory runs out.
#pragma once

#include "map/map.h"

bool index_buildings(Map *map);
bool index_lines(Map *map);
bool index_ground(Map *map);
