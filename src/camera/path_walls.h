// Whether a path takes the camera through a wall, a window, a floor or a roof.
#pragma once

#include "city/city.h"
#include "kit/path.h"

typedef struct WallSearch {
    City *city;
    const Path *path;
    double start, end; // seconds
    int storeys;       // those above are cut away; may be NO_STOREY_LIMIT
} WallSearch;

typedef struct WallCrossing {
    double seconds;
    Vec3 place;
    Lot lot;
} WallCrossing;

// Finds the first. Doors, stairwells and open sides are ways through. False if there is none, or
// when memory runs out.
bool path_crosses_wall(const WallSearch *search, WallCrossing *crossing);
