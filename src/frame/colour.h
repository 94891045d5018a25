// Colours that the near and the far city must agree on.
#pragma once

#include "base/vec3.h"
#include "kit/material.h"

static inline double srgb_to_linear(double srgb) {
    return srgb <= 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4);
}

// Roads and pavements together, from the materials' means in linear light.
static inline Vec3 street_colour(const Vec3 means[MATERIAL_COUNT]) {
    return vec3_lerp(means[MATERIAL_ASPHALT], means[MATERIAL_PAVING], 0.4);
}
