// Builds the mesh of a far square.
#pragma once

#include "city/city.h"
#include "far/light_page.h"
#include "far/palette.h"
#include "far/patch.h"
#include "terrain/terrain.h"

// One worker's memory. Zero is a valid start.
typedef struct FarBench {
    PatchSums patch;
    LandCover cover;
    LightBench light;
} FarBench;

// Appends to an empty mesh. False when memory runs out. Any thread.
bool far_build(City *city, const FarPalette *palette, const FarSquare *far, FarBench *bench,
               FarMesh *mesh);

void far_bench_free(FarBench *bench);

// Proxies and greens as the device's records.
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
