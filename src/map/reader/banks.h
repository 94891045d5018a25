// Lakes and rivers that an extract has cut. What is missing of their banks lies beyond the extract,
// so each loose end is led off the map, and the water carries on as the sea does.
#pragma once

#include "map/reader/geos.h"
#include "map/reader/osm_store.h"

// Appends what there is of a way, as banks. False when memory runs out.
bool add_banks(const OsmStore *store, const OsmObject *way, Geometry *geometry);

// Adds the water within one feature's banks, which are in the plane, to the map's areas. The
// buildings and lines must be placed, as they tell which side is dry. False when memory runs out.
bool place_cut_water(Map *map, Geos geos, const Geometry *geometry, MapArea banks);
