// What the tour looks at, and what it keeps clear of.
#pragma once

#include "base/vec3.h"
#include "city/city.h"

enum { MAX_TOWERS = 6 };

typedef struct Towers {
    Vec3 roofs[MAX_TOWERS]; // their middles
    int count;
} Towers;

// The best towers of the district at a place, in the city that `seed` generates. Where it has none
// or is too large to search, the place itself stands in for one.
Towers towers_near(const CityOptions *options, uint32_t seed, Vec3 place);

// An upright cylinder that holds every building.
typedef struct Town {
    Vec3 centre;
    double radius, height;
} Town;

Town town_bounds(const City *city);

// A height that clears a building of this many floors, and every tree and lamp.
double height_clear_of(int floors);

// A height that clears the stored buildings within a margin of a line along x or z; 0 if none is.
double height_over_stored(const City *city, Vec3 from, Vec3 to, double margin);
