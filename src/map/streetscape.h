#pragma once

#include "map/cover.h"

// Appends a tile's trees and, in fine detail, its lamps, markings and rails. False when memory runs
// out.
bool add_streetscape(const MapTile *tile, GroundDetail detail, uint32_t seed, Ground *ground);
