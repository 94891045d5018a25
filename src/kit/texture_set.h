// Every material's image, decoded to one size.
#pragma once

#include "kit/material.h"

#include <stdint.h>

typedef struct TextureSet {
    // sRGB with opaque alpha, top row first: upright on a wall, and with -z at the top on floors.
    uint8_t rgba[MATERIAL_COUNT][TEXTURE_SIZE * TEXTURE_SIZE * 4];
} TextureSet;
