// What shaders/land.frag paints behind everything, as faces: the road under a generated city, the
// markings on its avenues, and the fields round it.
#pragma once

#include "city/options.h"
#include "ground/paving.h"

// The cells that have ground: the map and, unless it is a real one, a belt of fields round it.
CellRect ground_extent(const CityOptions *options);

// Appends what lies on these cells, in centimetres from their corner. Markings and crops are
// LAYER_CM above the rest, and may reach beyond the cells. False when memory runs out.
bool lay_backdrop(const CityOptions *options, CellRect cells, Ground *ground);
