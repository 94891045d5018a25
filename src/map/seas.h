#pragma once

#include "kit/surroundings.h"
#include "map/map.h"

// The longest stretches of the map's rim that are water.
Surroundings map_surroundings(const Map *map);
