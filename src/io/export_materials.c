#include "io/export_materials.h"

#include "base/system/files.h"
#include "io/png.h"
#include "io/textures.h"
#include "kit/colour.h"

#include <ctype.h>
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

MaterialName own_material_name(const ExportMaterials *materials, TintedMaterial tinted) {
    MaterialName name;
    snprintf(name.text, sizeof name.text, "%s-%d", own_material(materials, tinted)->material->name,
             export_materials_find(materials, tinted));
    for (char *letter = name.text; *letter; letter++) {
        *letter = (char)(isalnum((unsigned char)*letter) || *letter == '-' ? *letter : '_');
    }
    return name;
}

static void apply_tint(uint8_t *pixels, size_t channels, const uint8_t tint[3]) {
    for (size_t channel = 0; channel < 3; channel++) {
        double factor = srgb_to_linear(tint[channel] / 255.0);
        uint8_t tinted[UINT8_MAX + 1];
        for (int level = 0; level <= UINT8_MAX; level++) {
            tinted[level] =
                (uint8_t)lround(255 * linear_to_srgb(factor * srgb_to_linear(level / 255.0)));
        }
        for (size_t i = channel; i < channels * TEXTURE_SIZE * TEXTURE_SIZE; i += channels) {
            pixels[i] = tinted[pixels[i]];
        }
    }
}

bool export_image_write(FILE *file, TintedMaterial tinted, const TextureSet *textures,
                        Error *error) {
    uint8_t *pixels = malloc(TEXTURE_SIZE * TEXTURE_SIZE * 4);
    if (!pixels) {
        return fail_memory(error);
    }
    bool alpha = tinted.material == MATERIAL_GLASS;
    export_material_paint(tinted.material, textures, alpha, pixels);
    apply_tint(pixels, alpha ? 4 : 3, tinted.tint);
    bool written = alpha ? png_write_rgba(file, pixels, TEXTURE_SIZE, TEXTURE_SIZE, error)
                         : png_write(file, (RgbImage){pixels, TEXTURE_SIZE, TEXTURE_SIZE}, error);
    free(pixels);
    return written;
}

bool own_image_write(FILE *file, const ModelImage *image, Error *error) {
    return png_write_rgba(file, &image->pixels->r, image->width, image->height, error);
}

const TextureSet *export_materials_textures(ExportMaterials *materials, const ExportDesc *desc,
                                            Error *error) {
    if (!desc->textures && !materials->built_in) {
        materials->built_in = textures_load(&(TextureSource){.pool = desc->pool}, error);
    }
    return desc->textures ? desc->textures : materials->built_in;
}

typedef struct ImageJob {
    const TextureSet *textures;
    Png *images;
    bool wanted[EXPORT_MATERIAL_COUNT]; // cleared once it is encoded
} ImageJob;

static void encode_image(void *context, size_t material, int worker) {
    (void)worker;
    ImageJob *job = context;
    MemoryFile memory;
    if (job->wanted[material] && memory_file_open(&memory)) {
        bool written =
            export_image_write(memory.file, untinted((Material)material), job->textures, NULL);
        job->wanted[material] = !memory_file_close(&memory) || !written;
        job->images[material] = (Png){.bytes = memory.bytes, .size = memory.size};
    }
}

static void encode_own_image(void *context, size_t index, int worker) {
    (void)worker;
    OwnImage *own = (OwnImage *)context + index;
    MemoryFile memory;
    if (memory_file_open(&memory)) {
        bool written = own_image_write(memory.file, own->image, NULL);
        written &= memory_file_close(&memory);
        own->png = (Png){memory.bytes, written ? memory.size : 0};
    }
}

bool export_materials_encode_images(ExportMaterials *materials, const ExportDesc *desc,
                                    Error *error) {
    ImageJob job = {export_materials_textures(materials, desc, error), materials->images, {false}};
    if (!job.textures) {
        return false;
    }
    for (size_t i = 0; i < materials->list.count; i++) {
        if (!own_material(materials, materials->list.items[i])) {
            job.wanted[materials->list.items[i].material] = true;
        }
    }
    pool_for(desc->pool, materials->own_images.count, encode_own_image,
             materials->own_images.items);
    for (size_t i = 0; i < materials->own_images.count; i++) {
        if (materials->own_images.items[i].png.size == 0) {
            return fail_memory(error);
        }
    }
    pool_for(desc->pool, EXPORT_MATERIAL_COUNT, encode_image, &job);
    return !memchr(job.wanted, true, sizeof job.wanted) || fail_memory(error);
}

uint64_t export_materials_images_before(const ExportMaterials *materials, int image) {
    uint64_t count = 0;
    for (int earlier = 0; earlier < image; earlier++) {
        count += export_image(materials, earlier).bytes != NULL;
    }
    return count;
}

void export_materials_free(ExportMaterials *materials) {
    for (int image = 0; image < export_image_count(materials); image++) {
        free(export_image(materials, image).bytes);
    }
    array_free(&materials->own);
    array_free(&materials->own_images);
    free(materials->built_in);
    array_free(&materials->list);
}
