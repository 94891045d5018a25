// The materials that an export uses, and their images.
#pragma once

#include "io/export.h"
#include "mesh/model.h"

typedef struct Png {
    char *bytes;
    size_t size;
} Png;

// Zero is valid and empty.
typedef struct ExportCoats {
    ARRAY(Coat) list;                  // in order of first use
    Png images[EXPORT_MATERIAL_COUNT]; // of their materials, after coats_encode_images
} ExportCoats;

// Lists those of the model's coats that are new. False when memory runs out.
bool coats_add(ExportCoats *coats, const Model *model);

// Its index in the list.
int coats_find(const ExportCoats *coats, Coat coat);

bool coats_encode_images(ExportCoats *coats, const ExportDesc *desc, Error *error);

// Images are numbered by material, leaving out those that are unused.
uint64_t coats_images_before(const ExportCoats *coats, int material);

void coats_free(ExportCoats *coats);

typedef struct CoatName {
    char text[2 * EXPORT_NAME_SIZE];
} CoatName;
CoatName coat_name(Coat coat);

static inline bool coat_is_glossy(Coat coat) {
    return coat.material == MATERIAL_GLASS || coat.material == MATERIAL_WATER;
}

static inline bool coat_glows(Coat coat) {
    return coat.material == MATERIAL_LIGHT;
}
