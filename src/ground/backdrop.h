// What the land shader paints of a street grid, as shapes: the markings on its avenues, and the
// fields round it.
#pragma once

#include "ground/site_plan.h"
#include "kit/street_grid.h"

// The layers that a source with a street grid starts its table with.
#define STREET_GRID_LAYERS                                                                         \
    [BASE_LAYER] = {UNTINTED(MATERIAL_ASPHALT), -KERB_CM, .role = LAYER_BACKDROP},                 \
    [AVENUE_LAYER] = {UNTINTED(MATERIAL_MARKING), .role = LAYER_DECAL}

enum { FIELD_CELLS = 32, FIELD_BELT_CELLS = 2 * FIELD_CELLS };

// `origin` is the tile's corner in the city.
void plan_backdrop(SitePlan *plan, const StreetGrid *grid, PointCm origin);
