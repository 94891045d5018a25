#include "far/palette.h"

#include "kit/colour.h"

static uint8_t root_of(double linear) {
    return (uint8_t)lround(sqrt(linear) * UINT8_MAX);
}

static FarColour far_colour(Vec3 linear) {
    return (FarColour){{root_of(linear.x), root_of(linear.y), root_of(linear.z)}};
}

FarPalette far_palette(const Vec3 means[MATERIAL_COUNT]) {
    FarPalette palette;
    for (int i = 0; i < MATERIAL_COUNT; i++) {
        palette.materials[i] = far_colour(means[i]);
    }
    palette.street = far_colour(street_colour(means));
    for (int i = 0; i <= UINT8_MAX; i++) {
        // The near city keeps six bits of a tint's root.
        palette.tints[i] = root_of(pow(round(sqrt(srgb_to_linear(i / 255.0)) * 63) / 63, 2));
    }
    for (int i = 0; i < STYLE_COUNT; i++) {
        // From a typical angle, the reveals hide a strip as wide as they are deep.
        Opening pane = style_pane(&STYLES[i], false);
        palette.glass[i] = (float)(max_int(pane.width - GLASS_DEPTH_CM, 0) *
                                   max_int(pane.height - GLASS_DEPTH_CM, 0)) /
                           (CELL_CM * CELL_CM);
    }
    return palette;
}
