// Reads the options' elevation files into grids of posts over a map.
#pragma once

#include "base/height_grid.h"
#include "map/map.h"

// The first grid is under the town, and the second reaches into its surroundings. Every post gets a
// height, within the files or not. Sets the map's survey, and fails if that covers no building.
bool read_elevation(Map *map, const MapOptions *options, HeightGrid *const grids[2], Error *error);
