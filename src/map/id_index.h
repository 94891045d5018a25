// Finding a map's buildings by their ids.
#pragma once

#include "map/map_city.h"

// Visits the corners of all the pieces that have this id, removed ones too, always in one order.
// The first call indexes the map. False if the visitor stops it, or memory runs out. Any thread.
bool city_pieces_with_id(const City *city, const char *id, CornerVisitor visit, void *context);
