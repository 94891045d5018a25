// Turns a map's raw elevation into the land that a resident knows: towns lose the bumps of their
// roofs, water lies level, and streets are cut and filled.
#pragma once

#include "map/map.h"

// The terrain's grids hold the files' heights. Finishes the terrain. False when memory runs out.
bool map_shape_terrain(Map *map);
