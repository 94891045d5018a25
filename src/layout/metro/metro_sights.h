// What the built-in cameras see of a metro: its main centre, with the river and the old town.
#pragma once

#include "layout/source.h"

void metro_sights(const CitySource *source, Sights *sights);
