// Colours that the near city, the far city and exports must agree on.
#pragma once

#include "base/vec3.h"
#include "kit/material.h"

static inline double srgb_to_linear(double srgb) {
    return srgb <= 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4);
}

static inline double linear_to_srgb(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

// Roads and pavements together, from the materials' means in linear light.
static inline Vec3 street_colour(const Vec3 means[MATERIAL_COUNT]) {
    return vec3_lerp(means[MATERIAL_ASPHALT], means[MATERIAL_PAVING], 0.4);
}
