#include "io/export_materials.h"

#include "base/system/files.h"
#include "io/png.h"
#include "io/textures.h"

#include <string.h>

int export_materials_find(const ExportMaterials *materials, TintedMaterial tinted) {
    size_t i = 0;
    while (i < materials->list.count && tinted_compare(&materials->list.items[i], &tinted) != 0) {
        i++;
    }
    return (int)i;
}

bool export_materials_add(ExportMaterials *materials, const Model *model) {
    for (const ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        if (export_materials_find(materials, part->tinted) == (int)materials->list.count &&
            !array_push(&materials->list, part->tinted)) {
            return false;
        }
    }
    return true;
}

// A tint that has no name is given as RRGGBB.
MaterialName material_name(TintedMaterial tinted) {
    ExportMaterial info = export_material(tinted.material);
    int colour = 0;
    while (colour < COLOUR_COUNT &&
           memcmp(COLOURS[colour].rgb, tinted.tint, sizeof tinted.tint) != 0) {
        colour++;
    }
    MaterialName name;
    if (!export_material_is_tinted(tinted.material)) {
        snprintf(name.text, sizeof name.text, "%s%s", info.name, tinted.clear ? "-clear" : "");
    } else if (colour < COLOUR_COUNT) {
        snprintf(name.text, sizeof name.text, "%s-%s", info.name, COLOURS[colour].name);
    } else {
        snprintf(name.text, sizeof name.text, "%s-%02x%02x%02x", info.name, tinted.tint[0],
                 tinted.tint[1], tinted.tint[2]);
    }
    return name;
}

typedef struct Encoding {
    const TextureSet *textures;
    Png *images;
    bool wanted[EXPORT_MATERIAL_COUNT]; // cleared once it is encoded
} Encoding;

static void encode_image(void *context, size_t material, int worker) {
    (void)worker;
    Encoding *encoding = context;
    Png *png = &encoding->images[material];
    uint8_t *pixels = encoding->wanted[material] ? malloc(TEXTURE_SIZE * TEXTURE_SIZE * 4) : NULL;
    MemoryFile memory;
    if (pixels && memory_file_open(&memory)) {
        bool alpha = material == MATERIAL_GLASS;
        export_material_paint((int)material, encoding->textures, alpha, pixels);
        bool written =
            alpha ? png_write_rgba(memory.file, pixels, TEXTURE_SIZE, TEXTURE_SIZE, NULL)
                  : png_write(memory.file, (RgbImage){pixels, TEXTURE_SIZE, TEXTURE_SIZE}, NULL);
        encoding->wanted[material] = !memory_file_close(&memory) || !written;
        *png = (Png){.bytes = memory.bytes, .size = memory.size};
    }
    free(pixels);
}

bool export_materials_encode_images(ExportMaterials *materials, const ExportDesc *desc,
                                    Error *error) {
    TextureSet *built_in =
        desc->textures ? NULL : textures_load(&(TextureSource){.pool = desc->pool}, error);
    Encoding encoding = {desc->textures ? desc->textures : built_in, materials->images, {false}};
    if (!encoding.textures) {
        return false;
    }
    for (size_t i = 0; i < materials->list.count; i++) {
        encoding.wanted[materials->list.items[i].material] = true;
    }
    pool_for(desc->pool, EXPORT_MATERIAL_COUNT, encode_image, &encoding);
    free(built_in);
    return !memchr(encoding.wanted, true, sizeof encoding.wanted) || fail_memory(error);
}

uint64_t export_materials_images_before(const ExportMaterials *materials, int material) {
    uint64_t count = 0;
    for (int earlier = 0; earlier < material; earlier++) {
        count += materials->images[earlier].bytes != NULL;
    }
    return count;
}

void export_materials_free(ExportMaterials *materials) {
    for (int material = 0; material < EXPORT_MATERIAL_COUNT; material++) {
        free(materials->images[material].bytes);
    }
    array_free(&materials->list);
}
