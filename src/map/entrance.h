// Where a mapped building's door is.
#pragma once

#include "building/footprint.h"
#include "map/map.h"

// At the mapped entrance, if that is in a free wall. Else in the middle of the free wall that is
// nearest to `street` and faces it; if that is NULL, of the longest. Its footprint counts
// from `origin`, and keeps NO_EDGE if no wall will do.
void place_entrance(const Map *map, const MapBuilding *building, const MapPoint *street,
                    MapPoint origin, Footprint *footprint);
