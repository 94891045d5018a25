// The styles and colours of a metro's buildings.
#pragma once

#include "building/random.h"
#include "layout/metro/parcels.h"

// Sets the style and the colour. Most buildings of a quarter share a style and a few colours.
void choose_look(RandomStream *random, BuildingBrief brief, Look *look);
