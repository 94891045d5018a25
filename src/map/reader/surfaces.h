#pragma once

#include "map/cover.h"

// See MapModule.surfaces.
bool lay_surfaces(const MapTile *tile, GroundDetail detail, Ground *ground);
