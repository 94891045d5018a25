#pragma once

#include "kit/outland.h"
#include "map/map.h"

// The longest stretches of the map's rim that are water.
Outland map_outland(const Map *map);
