#pragma once

#include "layout/roads.h"
#include "map/cover.h"

// A one-way road that the extract cuts is in no circuit, and would be empty. So all the loose ends
// in the box are joined underground. `steps` are all that meet the box, and the roads from `first`
// on were made of them. False when memory runs out.
bool join_cut_roads(const Map *map, MapBox box, const WaySteps *steps, size_t first,
                    RoadList *roads);
