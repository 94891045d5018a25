// A metro's buildings: the massing and the look of each kind. Pure: any thread.
#pragma once

#include "building/building.h"
#include "building/options.h"

// Fills all of `building`. Its massing keeps the promises in building/massing.h.
void metro_building(const CityOptions *options, PlacedLot placed, Building *building);
