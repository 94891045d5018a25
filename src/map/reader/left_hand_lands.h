#pragma once

#include "map/options.h"

// Whether traffic keeps left at a place. Land borders are rough, to some tens of kilometres.
bool land_keeps_left(LonLat place);
