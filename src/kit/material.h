// What surfaces are made of. Each material is one tiling image, textures/NAME.png.
#pragma once

#include "kit/measures.h"

#include <stdbool.h>
#include <stdint.h>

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
    MATERIAL_PAINT,
    MATERIAL_FLOOR,
    MATERIAL_CEILING,
    MATERIAL_STAIRS,
    MATERIAL_ASPHALT,
    MATERIAL_PAVING,
    MATERIAL_KERB,
    MATERIAL_PLAZA,
    MATERIAL_GRASS,
    MATERIAL_LEAVES,
    MATERIAL_BARK,
    MATERIAL_LAMP,
    MATERIAL_PANTILE,
    MATERIAL_SLATE,
    MATERIAL_ZINC,
    MATERIAL_BUFF,
    MATERIAL_STUCCO,
    MATERIAL_SIDING,
    MATERIAL_BOARDS,
    MATERIAL_TIMBER,
    MATERIAL_CORRUGATED,
    MATERIAL_SPANDREL,
    MATERIAL_SHOPFRONT,
    MATERIAL_CANVAS,
    MATERIAL_WATER,
    MATERIAL_HEDGE,
    MATERIAL_FIELD,
    MATERIAL_BALLAST,
    MATERIAL_GRAVEL,
    MATERIAL_MARKING,
    MATERIAL_LIGHT,
    MATERIAL_EMULSION,
    MATERIAL_CARPET,
    MATERIAL_CERAMIC,
    MATERIAL_ASHLAR,
    MATERIAL_COUNT,

    LAST_SURFACE = MAX_SURFACES - 1, // so that the type holds MATERIAL_FACADE + a style too
} Material;

typedef struct MaterialInfo {
    const char *name;
    int role;    // one of the ROLE_ macros
    int repeats; // 1 to 4 times that the image repeats along a cell, so patterns meet at corners
    bool tinted; // multiplied by the building's colour
} MaterialInfo;

extern const MaterialInfo MATERIALS[MATERIAL_COUNT];

// A material, and the sRGB colour that it is multiplied by if it takes a tint.
typedef struct TintedMaterial {
    uint16_t material; // in a Model, an export material
    uint8_t tint[3];
    bool clear; // glass that has rooms behind it, and so can be seen through
} TintedMaterial;

#define UNTINTED(plain)                                                                            \
    { (plain), {UINT8_MAX, UINT8_MAX, UINT8_MAX}, false }

static inline TintedMaterial untinted(Material material) {
    return (TintedMaterial)UNTINTED((uint16_t)material);
}

// By material, then by tint.
int tinted_compare(const TintedMaterial *a, const TintedMaterial *b);
