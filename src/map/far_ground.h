#pragma once

#include "map/cover.h"

// Appends a tile's ground as rectangles, for the far city. False when memory runs out.
bool far_ground(const MapTile *tile, LandCover *cover);
