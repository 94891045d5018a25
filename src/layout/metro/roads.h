#pragma once

#include "layout/source.h"

bool metro_roads(const CitySource *source, CellRect cells, RoadList *roads);
