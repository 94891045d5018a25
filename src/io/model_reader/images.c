#include "io/model_reader/import.h"

#include "base/hash.h"
#include "io/stb/resize.h"

#include <stb_image.h>
#include <string.h>
#include <strings.h>

enum { LARGEST_READ = 16384, LARGEST_KEPT = 2048 }; // pixels a side

static size_t area_of(const ModelImage *image) {
    return (size_t)image->width * (size_t)image->height;
}

// assimp names one by its number, as "*3", or by the file that it once was.
static const struct aiTexture *embedded_texture(const struct aiScene *scene, const char *name) {
    unsigned long number = name[0] == '*' ? strtoul(name + 1, NULL, 10) : ULONG_MAX;
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        bool named =
            i == number || strcasecmp(last_part(texture->mFilename.data), last_part(name)) == 0;
        if (named && texture->mHeight == 0) { // and so mWidth counts the bytes of a file
            return texture;
        }
    }
    return NULL;
}

static ModelImage note_lost(Import *import, const char *name, const char *fault) {
    if (import->lost_images++ == 0) {
        error_set(&import->first_lost, STATUS_OK, "its texture %.200s %s", name, fault);
    }
    return (ModelImage){0};
}

// No pixels if it cannot be had.
static ModelImage decode(Import *import, const char *name) {
    const struct aiTexture *inside = embedded_texture(import->scene, name);
    char path[PATH_MAX] = "";
    if (!inside && !nearby_find(&import->nearby, name, path)) {
        return note_lost(import, name, "is not near it");
    }
    const stbi_uc *bytes = inside ? (const stbi_uc *)inside->pcData : NULL;
    int size = inside ? (int)inside->mWidth : 0;
    ModelImage image = {0};
    (void)(inside ? stbi_info_from_memory(bytes, size, &image.width, &image.height, NULL)
                  : stbi_info(path, &image.width, &image.height, NULL));
    if (max_int(image.width, image.height) > LARGEST_READ) {
        return note_lost(import, name, "passes the limit of 16,384 pixels a side");
    }
    image.pixels = (ModelColour *)(inside ? stbi_load_from_memory(bytes, size, &image.width,
                                                                  &image.height, NULL, 4)
                                          : stbi_load(path, &image.width, &image.height, NULL, 4));
    return image.pixels ? image
                        : note_lost(import, name, "is not a whole PNG, JPEG, TGA or BMP image");
}

// False, with the image freed, when memory runs out.
static bool fit(ModelImage *image, int width, int height) {
    if (image->width == width && image->height == height) {
        return true;
    }
    ModelImage fitted = {width, height, .pixels = NULL};
    fitted.pixels = malloc(area_of(&fitted) * sizeof(ModelColour));
    bool resized = fitted.pixels && resize_tiling(&image->pixels->r, image->width, image->height,
                                                  &fitted.pixels->r, width, height);
    free(image->pixels);
    if (!resized) {
        free(fitted.pixels);
    }
    *image = resized ? fitted : (ModelImage){0};
    return resized;
}

static bool load(Import *import, const char *name, ModelImage *image) {
    *image = *name ? decode(import, name) : (ModelImage){0};
    return !image->pixels ||
           fit(image, min_int(image->width, LARGEST_KEPT), min_int(image->height, LARGEST_KEPT));
}

// A cut-out is clear or opaque but for its edges.
static AlphaMode alpha_of(const ModelImage *image) {
    size_t clear = 0, between = 0;
    for (const ModelColour *pixel = image->pixels; pixel < image->pixels + area_of(image);
         pixel++) {
        clear += pixel->a < 16;
        between += pixel->a >= 16 && pixel->a < 240;
    }
    return between > clear + area_of(image) / 16 ? ALPHA_BLENDED
           : clear > 0                           ? ALPHA_CUT_OUT
                                                 : ALPHA_OPAQUE;
}

// A mask gives its own alpha or, if it has none, its brightness. Without an image it shows white.
static bool apply_mask(ModelImage *image, ModelImage *mask) {
    if (image->pixels && !fit(mask, image->width, image->height)) {
        return false;
    }
    bool by_alpha = alpha_of(mask) != ALPHA_OPAQUE;
    for (size_t i = 0; i < area_of(mask); i++) {
        ModelColour colour = image->pixels ? image->pixels[i] : WHITE;
        colour.a = by_alpha ? mask->pixels[i].a : mask->pixels[i].g;
        mask->pixels[i] = colour;
    }
    free(image->pixels);
    *image = *mask;
    return true;
}

const ImportedImage *import_image(Import *import, const char *colour, const char *opacity,
                                  const Wrap wrap[2]) {
    ImportedImage imported = {
        .key = hash_bytes(hash_bytes(mix(wrap[0], wrap[1]), colour, strlen(colour)), opacity,
                          strlen(opacity))};
    for (size_t i = 0; i < import->images.count; i++) {
        if (import->images.items[i].key == imported.key) {
            return &import->images.items[i];
        }
    }
    ModelSet *set = &import->file->set;
    ModelImage image = {0}, mask = {0};
    if (!array_reserve(&set->images, 1) || !array_reserve(&import->images, 1) ||
        !load(import, colour, &image) ||
        !load(import, strcmp(opacity, colour) == 0 ? "" : opacity, &mask) ||
        (mask.pixels && !apply_mask(&image, &mask))) {
        free(image.pixels);
        return NULL;
    }
    if (image.pixels) {
        memcpy(image.wrap, wrap, sizeof image.wrap);
        set->images.items[set->images.count++] = image;
        imported.number = (uint32_t)set->images.count;
        imported.alpha = alpha_of(&image);
    }
    import->images.items[import->images.count] = imported;
    return &import->images.items[import->images.count++];
}
