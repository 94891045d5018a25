// Cutting rectangles at any angle out of the ground.
#pragma once

#include "city/overlap.h"
#include "ground/ground.h"

// These change the faces from `first` on, and are false when memory runs out. Their rectangles are
// in metres from the tile's corner, and reach from any depth to any height.
bool ground_cut_out(Ground *ground, size_t first, TurnedRect hole);
bool ground_crop(Ground *ground, size_t first, TurnedRect frame);
