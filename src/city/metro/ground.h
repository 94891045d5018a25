// The metro's SourceRules for the ground.
#pragma once

#include "city/source.h"

bool metro_ground(CitySource *source, const GroundQuery *query, Ground *ground);
bool metro_land_cover(CitySource *source, const GroundQuery *query, LandCover *cover);
GroundSpot metro_spot(CitySource *source, PointXZ place);
