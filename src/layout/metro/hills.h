// A metro's terrain: hills that rise from its rivers and its downtowns, and more on the horizon.
#pragma once

#include "building/options.h"
#include "terrain/terrain.h"

// False when memory runs out.
bool metro_terrain_init(Terrain *terrain, const CityOptions *options);

// For another seed. It needs no memory.
void metro_terrain_reseed(Terrain *terrain, const CityOptions *options);
