// How finely a frame draws the terrain, which parts of it, and what its hills hide.
#pragma once

#include "frame/land.h"
#include "view/selection_context.h"

// Keeps the mesh if it still suits the lens. False when memory runs out.
bool select_land_detail(LandMesh *mesh, const Terrain *terrain, const Lens *lens);

void select_land_parts(LandMesh *mesh, const SelectionContext *context);

// Raises the horizon to the ground of a square. Call it from front to back.
void add_land_occluders(const SelectionContext *context, TileSquare square);
