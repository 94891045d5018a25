#pragma once

#include "map/map.h"

#include <stdio.h>

// Writes each footprint and part as placed with this seed, as GeoJSON in longitude and latitude.
bool footprints_write(FILE *file, const Map *map, uint32_t seed, Error *error);
