// A metro's buildings: the massing and the look of each kind. Pure: any thread.
#pragma once

#include "city/building.h"
#include "city/options.h"

// Fills all of `building`. Its massing keeps the promises in city/massing.h.
void metro_building(const CityOptions *options, PlacedLot placed, Building *building);
