// Finding the building that a user means by a cell.
#pragma once

#include "city/city.h"

// The building whose corner the cell is, which need not cover it, or else as city_building_at.
// So every corner that a list of lots gives leads to its own building. Any thread.
bool city_building_named(City *city, int x, int z, Building *building);
