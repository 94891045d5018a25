// Coordinates of another reference system to degrees on WGS 84 and back, by PROJ.
#pragma once

#include "map/map.h"

#include <proj.h>

// In place of a longitude and a latitude, the system's points have an easting and a northing.
typedef struct Crs {
    PJ_CONTEXT *context;
    PJ *to_degrees; // NULL while none is chosen
} Crs;

// Chooses the system, from anything that PROJ reads. False if PROJ does not know it.
bool crs_choose(Crs *crs, const char *definition);
void crs_free(Crs *crs);

// Metres to a unit of height in a compound or vertical system; else 1. One must have been chosen.
double crs_height_unit(const Crs *crs, const char *definition);

// A point that has no place in the other system becomes infinite.
void crs_convert(const Crs *crs, PJ_DIRECTION direction, LonLat *points, size_t count);
