// The grid's SourceRules for the ground.
#pragma once

#include "city/source.h"

bool grid_ground(CitySource *source, const GroundQuery *query, Ground *ground);
bool grid_land_cover(CitySource *source, const GroundQuery *query, LandCover *greens);

// At most half a cell, so that pavements meet only where lots touch.
static inline int grid_pavement_cm(const CityOptions *options) {
    return options->road == 1 ? 60 : 140;
}
