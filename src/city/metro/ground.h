// The metro's SourceRules for the ground.
#pragma once

#include "city/source.h"

bool metro_ground(CitySource *source, const GroundQuery *query, Ground *ground);
bool metro_greens(CitySource *source, const GroundQuery *query, GreenList *greens);
GroundSpot metro_spot(CitySource *source, PointXZ place);
