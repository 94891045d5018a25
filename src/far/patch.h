// A patch in the making: sums of what covers each texel of a square of tiles.
#pragma once

#include "far/palette.h"
#include "view/far_square.h"

typedef struct TexelSums TexelSums;

// Zero is a valid start, and the memory is reused.
typedef struct PatchSums {
    ARRAY(TexelSums) sums;
    const FarPalette *palette;
    TileSquare square;
    int side;        // in texels
    float per_metre; // texels
} PatchSums;

// Those that return a bool are false when memory runs out.
bool patch_begin(PatchSums *patch, const FarPalette *palette, TileSquare square, int texels);

void patch_add_building(PatchSums *patch, const Building *building, int storey_limit);
void patch_add_cover(PatchSums *patch, int tile_x, int tile_z, const LandCover *cover);

// Carries the ground on past these cells of the square, where the city ends, or filtering would
// draw its rim in the colour of a street.
void patch_carry_on(PatchSums *patch, int width, int depth);

// Fills one texel. No building is higher than `ceiling` metres.
void patch_add_summary(PatchSums *patch, int x, int z, const SquareSummary *summary, float ceiling);

// Appends the texels and their mipmaps, and uses up the sums.
bool patch_finish(PatchSums *patch, FarMesh *mesh);
