// What materials and styles look like from so far that their patterns blur to one colour.
#pragma once

#include "base/vec3.h"
#include "frame/far_mesh.h"
#include "layout/summary.h"

typedef struct FarPalette {
    FarColour materials[MATERIAL_COUNT];
    FarColour street;             // roads and pavements together
    uint8_t tints[UINT8_MAX + 1]; // sRGB to a FarColour's steps
    float glass[STYLE_COUNT];     // the share of a bay with a window that shows glass
} FarPalette;

// `means` holds each material's mean colour, in linear light.
FarPalette far_palette(const Vec3 means[MATERIAL_COUNT]);

static inline FarColour far_tinted(const FarPalette *palette, int material, const uint8_t tint[3]) {
    FarColour colour = palette->materials[material];
    for (int i = 0; i < 3 && MATERIALS[material].tinted; i++) {
        colour.rgb[i] = (uint8_t)((colour.rgb[i] * palette->tints[tint[i]] + 127) / UINT8_MAX);
    }
    return colour;
}

static inline FarColour far_painted(const FarPalette *palette, TintedMaterial tinted) {
    return far_tinted(palette, tinted.material, tinted.tint);
}

// What stands on a roof is left out before the building's outline suffers.
static inline FarPart box_part(const ProxyBox *box) {
    float height = box->top - box->bottom;
    return !box->on_roof || box->rise > 0                            ? FAR_BOXES
           : box->width * box->depth < 1 && height < 2 * CELL_METRES ? FAR_CHIMNEYS
           : height <= CELL_METRES                                   ? FAR_ROOF_BOXES
                                                                     : FAR_BOXES;
}

static inline float far_glass(const FarPalette *palette, const ProxyBox *box) {
    return box->style == NO_STYLE ? 0 : palette->glass[box->style];
}

static inline bool is_water(int material) {
    return MATERIALS[material].role == ROLE_WATER;
}
