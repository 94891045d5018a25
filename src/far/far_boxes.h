// Proxies and greens as the device's records.
#pragma once

#include "far/palette.h"
#include "terrain/terrain.h"

// Both append to the mesh, and are false when memory runs out.
bool far_boxes_add_building(FarMesh *mesh, const FarPalette *palette, const Building *building,
                            int storey_limit);

// Cover is cut up until it lies within so many metres of the terrain.
typedef struct FarDraping {
    const Terrain *terrain;
    double tolerance;
} FarDraping;

bool far_boxes_add_cover(FarMesh *mesh, const FarPalette *palette, int tile_x, int tile_z,
                         const LandCover *cover, FarDraping draping);
