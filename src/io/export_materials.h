// The materials that an export uses, and their images.
#pragma once

#include "io/export.h"
#include "mesh/model.h"

#include <stdio.h>

typedef struct Png {
    char *bytes;
    size_t size;
} Png;

// Those of models are numbered on from EXPORT_MATERIAL_COUNT, and so are their images.
enum { NO_IMAGE = -1 };

typedef struct OwnMaterial {
    const ModelMaterial *material;
    int image;
} OwnMaterial;

typedef struct OwnImage {
    const ModelImage *image;
    Png png;
} OwnImage;

// Zero is valid and empty.
typedef struct ExportMaterials {
    ARRAY(TintedMaterial) list;        // in order of first use
    Png images[EXPORT_MATERIAL_COUNT]; // of their materials, after export_materials_encode_images
    TextureSet *built_in;
    ARRAY(OwnMaterial) own;
    ARRAY(OwnImage) own_images;
} ExportMaterials;

// NULL for one of the city's.
static inline const OwnMaterial *own_material(const ExportMaterials *materials,
                                              TintedMaterial tinted) {
    return tinted.material < EXPORT_MATERIAL_COUNT
               ? NULL
               : &materials->own.items[tinted.material - EXPORT_MATERIAL_COUNT];
}

static inline int export_image_count(const ExportMaterials *materials) {
    return EXPORT_MATERIAL_COUNT + (int)materials->own_images.count;
}

// It has no bytes if it is unused.
static inline Png export_image(const ExportMaterials *materials, int image) {
    return image < EXPORT_MATERIAL_COUNT
               ? materials->images[image]
               : materials->own_images.items[image - EXPORT_MATERIAL_COUNT].png;
}

// Lists those of the model's materials that are new. False when memory runs out.
bool export_materials_add(ExportMaterials *materials, const Model *model);

// Its index in the list.
int export_materials_find(const ExportMaterials *materials, TintedMaterial tinted);

// The user's, or else the built-in ones, which last as long as `materials`.
const TextureSet *export_materials_textures(ExportMaterials *materials, const ExportDesc *desc,
                                            Error *error);

// A PNG with the tint in it.
bool export_image_write(FILE *file, TintedMaterial tinted, const TextureSet *textures,
                        Error *error);

bool own_image_write(FILE *file, const ModelImage *image, Error *error);

// One for each material, without tints.
bool export_materials_encode_images(ExportMaterials *materials, const ExportDesc *desc,
                                    Error *error);

// Images are numbered by material, leaving out those that are unused.
uint64_t export_materials_images_before(const ExportMaterials *materials, int image);

void export_materials_free(ExportMaterials *materials);

typedef struct MaterialName {
    char text[2 * EXPORT_NAME_SIZE];
} MaterialName;
MaterialName material_name(TintedMaterial tinted);

// Its own, as one word, and its place in the list, as many may have the same.
MaterialName own_material_name(const ExportMaterials *materials, TintedMaterial tinted);

static inline bool material_is_glossy(TintedMaterial tinted) {
    return tinted.material == MATERIAL_GLASS || tinted.material == MATERIAL_WATER;
}

static inline bool material_glows(TintedMaterial tinted) {
    return tinted.material == MATERIAL_LIGHT;
}
