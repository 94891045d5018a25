// Proxies and greens as the device's records.
#pragma once

#include "far/palette.h"

// Both append to the mesh, and are false when memory runs out.
bool far_boxes_add_building(FarMesh *mesh, const FarPalette *palette, const Building *building,
                            int storey_limit);
bool far_boxes_add_cover(FarMesh *mesh, const FarPalette *palette, int tile_x, int tile_z,
                         const LandCover *cover);
