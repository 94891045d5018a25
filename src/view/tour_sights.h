// What the tour looks at.
#pragma once

#include "base/vec3.h"
#include "city/city.h"

// The middle of the roof of a tall building near a place, in the city that `seed` generates.
Vec3 tower_near(const CityOptions *options, uint32_t seed, Vec3 place);

// An upright cylinder that holds every building.
typedef struct Town {
    Vec3 centre;
    double radius, height;
} Town;

Town town_bounds(const City *city);

// A height that clears a building of this many floors, and every tree and lamp.
double height_clear_of(int floors);
