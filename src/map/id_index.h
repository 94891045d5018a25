// Finding a map's buildings by their ids.
#pragma once

#include "map/map_city.h"

// Visits the corners of all the pieces that have this id, removed ones too, always in one order.
// The first call indexes the map. False if the visitor stops it, or memory runs out. Any thread.
bool city_pieces_with_id(const City *city, const char *id, CornerVisitor visit, void *context);

// Appends the pieces that still stand of the building with this id, in that order. One that is not
// a map's goes by its corner, as in "2,2". False when memory runs out. Any thread.
bool city_buildings_with_id(City *city, const char *id, BuildingList *pieces);
