// Builds the mesh of a far square.
#pragma once

#include "city/city.h"
#include "far/light_page.h"
#include "far/patch.h"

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
