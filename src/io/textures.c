#include "io/textures.h"
#include "base/folder.h"
#include "base/system/files.h"

#include "base/array.h"
#include "base/embedded.h"
#include "io/exif.h"
#include "io/stb/resize.h"

#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <stb_image.h>
#include <stdio.h>
#include <strings.h>

enum { CHANNELS = 4 };

extern const EmbeddedFile EMBEDDED_TEXTURES[];

typedef struct Slot {
    char path[PATH_MAX]; // of the user's image; empty for the built-in one
    Error error;
} Slot;

typedef struct Loading {
    TextureSet *set;
    Slot slots[MATERIAL_COUNT];
    const bool *wanted;
} Loading;

// MATERIAL_COUNT if the file is no material's image.
static Material material_of_file(const char *name) {
    static const char *const ENDINGS[] = {".png", ".jpg", ".jpeg"};
    for (Material material = 0; material < MATERIAL_COUNT; material++) {
        size_t length = strlen(MATERIALS[material].name);
        for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
            if (strncasecmp(name, MATERIALS[material].name, length) == 0 &&
                strcasecmp(name + length, ENDINGS[i]) == 0) {
                return material;
            }
        }
    }
    return MATERIAL_COUNT;
}

static void warn_of_stray(const TextureSource *source, const char *name) {
    if (!source->warn) {
        return;
    }
    Error note;
    error_set(&note, STATUS_OK, "%s/%s matches no material; use NAME.png or NAME.jpg with one of",
              source->folder, name);
    for (int i = 0; i < MATERIAL_COUNT; i++) {
        error_set(&note, STATUS_OK, "%s%s %s", note.message, i ? "," : "", MATERIALS[i].name);
    }
    source->warn(source->context, note.message);
}

static bool assign_file(const TextureSource *source, const char *name, Slot *slots, Error *error) {
    Material material = material_of_file(name);
    if (material == MATERIAL_COUNT) {
        warn_of_stray(source, name);
        return true;
    }
    char *path = slots[material].path;
    if (*path) {
        return fail(error, STATUS_BAD_INPUT, "%s and %s both replace %s; keep one", path, name,
                    MATERIALS[material].name);
    }
    return snprintf(path, PATH_MAX, "%s/%s", source->folder, name) < PATH_MAX ||
           fail(error, STATUS_BAD_INPUT, "the path to %s is too long", name);
}

static bool assign_folder(const TextureSource *source, Slot *slots, Error *error) {
    FolderListing names;
    if (!folder_list(source->folder, &names)) {
        return fail(error, STATUS_BAD_INPUT, "cannot read the texture folder %s: %s",
                    source->folder, strerror(errno));
    }
    bool ok = true;
    for (size_t i = 0; ok && i < names.count; i++) {
        // File managers leave hidden files in folders of pictures.
        ok = names.items[i][0] == '.' || assign_file(source, names.items[i], slots, error);
    }
    folder_listing_free(&names);
    return ok;
}

void textures_list_files(const char *folder, RunFiles *files) {
    FolderListing names;
    if (!folder || !folder_list(folder, &names)) {
        return; // loading says why
    }
    for (size_t i = 0; i < names.count; i++) {
        if (material_of_file(names.items[i]) != MATERIAL_COUNT) {
            char path[PATH_MAX + NAME_MAX + 2];
            snprintf(path, sizeof path, "%s/%s", folder, names.items[i]);
            run_files_add(files, FILE_READ, "a texture", path);
        }
    }
    folder_listing_free(&names);
}

static void flatten_onto_white(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + count * CHANNELS; pixel += CHANNELS) {
        for (int i = 0; i < 3; i++) {
            pixel[i] = (uint8_t)(255 - (255 - pixel[i]) * pixel[3] / 255);
        }
        pixel[3] = 255;
    }
}

// Filters in linear light and round the edges, so that the image still tiles.
static bool fit(const uint8_t *pixels, int width, int height, uint8_t *rgba) {
    if (width == TEXTURE_SIZE && height == TEXTURE_SIZE) {
        memcpy(rgba, pixels, (size_t)TEXTURE_SIZE * TEXTURE_SIZE * CHANNELS);
        return true;
    }
    return resize_tiling(pixels, width, height, rgba, TEXTURE_SIZE, TEXTURE_SIZE);
}

static bool decode_file(FILE *file, const char *path, uint8_t *rgba, Error *error) {
    int width = 0;
    int height = 0;
    if (stbi_info_from_file(file, &width, &height, NULL) &&
        (width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE)) {
        return fail(error, STATUS_BAD_INPUT, "%s is %dx%d pixels; the limit is %d a side", path,
                    width, height, MAX_IMAGE_SIDE);
    }
    uint8_t *pixels = stbi_load_from_file(file, &width, &height, NULL, CHANNELS);
    if (!pixels) {
        return fail(error, STATUS_BAD_INPUT,
                    "%s is not a whole PNG or JPEG image of at most %d pixels a side", path,
                    MAX_IMAGE_SIDE);
    }
    flatten_onto_white(pixels, (size_t)width * (size_t)height);
    uint8_t *square = malloc((size_t)TEXTURE_SIZE * TEXTURE_SIZE * CHANNELS);
    bool ok = (square && fit(pixels, width, height, square)) || fail_memory(error);
    if (ok) {
        turn_upright(square, TEXTURE_SIZE, exif_orientation(file), rgba);
    }
    free(square);
    stbi_image_free(pixels);
    return ok;
}

static bool load_file(const char *path, uint8_t *rgba, Error *error) {
    FileKind kind = file_stamp(path).kind;
    if (kind != FILE_ABSENT && kind != FILE_REGULAR) {
        return fail(error, STATUS_BAD_INPUT, "%s is not a file", path);
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        return fail(error, STATUS_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    }
    bool ok = decode_file(file, path, rgba, error);
    fclose(file);
    return ok;
}

static bool load_built_in(Material material, uint8_t *rgba, Error *error) {
    char name[32];
    snprintf(name, sizeof name, "%s.png", MATERIALS[material].name);
    const EmbeddedFile *file = embedded_find(EMBEDDED_TEXTURES, name);
    assert(file);
    int width = 0;
    int height = 0;
    uint8_t *pixels =
        stbi_load_from_memory(file->bytes, (int)file->size, &width, &height, NULL, CHANNELS);
    bool ok = (pixels && fit(pixels, width, height, rgba)) || fail_memory(error);
    stbi_image_free(pixels);
    return ok;
}

static void load_material(void *context, size_t material, int worker) {
    (void)worker;
    Loading *loading = context;
    Slot *slot = &loading->slots[material];
    if (loading->wanted && !loading->wanted[material]) {
        return;
    }
    if (*slot->path) {
        load_file(slot->path, loading->set->rgba[material], &slot->error);
    } else {
        load_built_in((Material)material, loading->set->rgba[material], &slot->error);
    }
}

static bool load_all(const TextureSource *source, Loading *loading, Error *error) {
    if (source->folder && !assign_folder(source, loading->slots, error)) {
        return false;
    }
    pool_for(source->pool, MATERIAL_COUNT, load_material, loading);
    for (int material = 0; material < MATERIAL_COUNT; material++) {
        if (loading->slots[material].error.status != STATUS_OK) {
            if (error) {
                *error = loading->slots[material].error;
            }
            return false;
        }
    }
    return true;
}

TextureSet *textures_load(const TextureSource *source, Error *error) {
    Loading loading = {.set = malloc(sizeof(TextureSet)), .wanted = source->wanted};
    if (!(loading.set ? load_all(source, &loading, error) : fail_memory(error))) {
        free(loading.set);
        return NULL;
    }
    return loading.set;
}
