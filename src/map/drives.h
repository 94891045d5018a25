// The streets of a map that are best to take a camera along: long, straight, and lined with
// buildings.
#pragma once

#include "layout/sights.h"
#include "map/map.h"

// Fills the ways of the sights from near their heart. Where the map has no streets, they are the
// gaps between its buildings. False when memory runs out.
bool find_drives(const Map *map, Sights *sights);
