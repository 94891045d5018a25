#include "io/export_coats.h"

#include "base/system/files.h"
#include "io/png.h"
#include "io/textures.h"

#include <string.h>

int coats_find(const ExportCoats *coats, Coat coat) {
    size_t i = 0;
    while (i < coats->list.count && coats_compare(&coats->list.items[i], &coat) != 0) {
        i++;
    }
    return (int)i;
}

bool coats_add(ExportCoats *coats, const Model *model) {
    for (const ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        if (coats_find(coats, part->coat) == (int)coats->list.count &&
            !array_push(&coats->list, part->coat)) {
            return false;
        }
    }
    return true;
}

// A tint that has no name is given as RRGGBB.
CoatName coat_name(Coat coat) {
    ExportMaterial info = export_material(coat.material);
    int colour = 0;
    while (colour < COLOUR_COUNT && memcmp(COLOURS[colour].rgb, coat.tint, sizeof coat.tint) != 0) {
        colour++;
    }
    CoatName name;
    if (!export_material_is_tinted(coat.material)) {
        snprintf(name.text, sizeof name.text, "%s%s", info.name, coat.clear ? "-clear" : "");
    } else if (colour < COLOUR_COUNT) {
        snprintf(name.text, sizeof name.text, "%s-%s", info.name, COLOURS[colour].name);
    } else {
        snprintf(name.text, sizeof name.text, "%s-%02x%02x%02x", info.name, coat.tint[0],
                 coat.tint[1], coat.tint[2]);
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

bool coats_encode_images(ExportCoats *coats, const ExportDesc *desc, Error *error) {
    TextureSet *built_in =
        desc->textures ? NULL : textures_load(&(TextureSource){.pool = desc->pool}, error);
    Encoding encoding = {desc->textures ? desc->textures : built_in, coats->images, {false}};
    if (!encoding.textures) {
        return false;
    }
    for (size_t i = 0; i < coats->list.count; i++) {
        encoding.wanted[coats->list.items[i].material] = true;
    }
    pool_for(desc->pool, EXPORT_MATERIAL_COUNT, encode_image, &encoding);
    free(built_in);
    return !memchr(encoding.wanted, true, sizeof encoding.wanted) || fail_memory(error);
}

uint64_t coats_images_before(const ExportCoats *coats, int material) {
    uint64_t count = 0;
    for (int earlier = 0; earlier < material; earlier++) {
        count += coats->images[earlier].bytes != NULL;
    }
    return count;
}

void coats_free(ExportCoats *coats) {
    for (int material = 0; material < EXPORT_MATERIAL_COUNT; material++) {
        free(coats->images[material].bytes);
    }
    array_free(&coats->list);
}
