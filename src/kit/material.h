// What surfaces are made of. Each material is one tiling image, textures/NAME.png.
#pragma once

#include <stdbool.h>

typedef enum Material {
    MATERIAL_BRICK,
    MATERIAL_CONCRETE,
    MATERIAL_PLASTER,
    MATERIAL_STONE,
    MATERIAL_METAL,
    MATERIAL_TILE,
    MATERIAL_GRANITE,
    MATERIAL_ROOFING,
    MATERIAL_GLASS,
    MATERIAL_DOOR,
    // Indoors, where the sun does not reach.
    MATERIAL_PAINT,
    MATERIAL_FLOOR,
    MATERIAL_CEILING,
    MATERIAL_STAIRS,
    // The ground and what stands on it.
    MATERIAL_ASPHALT,
    MATERIAL_PAVING,
    MATERIAL_KERB,
    MATERIAL_PLAZA,
    MATERIAL_GRASS,
    MATERIAL_LEAVES,
    MATERIAL_BARK,
    MATERIAL_LAMP, // glows at night
    MATERIAL_COUNT,

    // MATERIAL_FACADE + a style is a box's wall, on which the shader draws that style's windows.
    MATERIAL_FACADE = 24,
} Material;

typedef struct MaterialInfo {
    const char *name;
    int repeats; // times the image repeats along one cell, so patterns meet at corners
    bool tinted; // multiplied by the building's colour
} MaterialInfo;

extern const MaterialInfo MATERIALS[MATERIAL_COUNT];
