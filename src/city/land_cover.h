// The ground as it is seen from afar.
#pragma once

#include "city/city.h"

// Appends disjoint rectangles within one tile; the rest of it is street. False when memory runs
// out. Any thread.
bool tile_land_cover(City *city, int tile_x, int tile_z, LandCover *cover);
