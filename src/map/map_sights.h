// What the built-in cameras see of a map: the place in Map.densest and what lies about it.
#pragma once

#include "layout/sights.h"
#include "map/map.h"

// The same for every seed. False when memory runs out.
bool map_find_sights(const Map *map, Sights *sights);
