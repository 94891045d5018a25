// A map's streets and motorways, for traffic. Pure: any thread.
#pragma once

#include "building/overlap.h"
#include "layout/roads.h"
#include "map/map.h"

// Appends those that may meet the cells. False when memory runs out.
bool map_roads(const Map *map, CellRect cells, RoadList *roads);

// Whether a building that a bus could not pass under meets the rectangle.
bool map_obstructs(const Map *map, TurnedRect rect);
