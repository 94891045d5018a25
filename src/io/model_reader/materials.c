#include "io/model_reader/import.h"

#include "base/hash.h"
#include "kit/colour.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <string.h>

static float real_or(const struct aiMaterial *source, const char *key, unsigned type,
                     unsigned index, float fallback) {
    float value = fallback;
    aiGetMaterialFloatArray(source, key, type, index, &value, NULL);
    return isfinite(value) ? value : fallback;
}

// Empty if it has none.
static struct aiString texture_name(const struct aiMaterial *source, enum aiTextureType type) {
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_TEXTURE(type, 0), &name);
    return name;
}

// assimp restates KHR_texture_transform for v running up, and for a turn about the image's middle.
// This undoes that, which serves the other formats too, as they do not turn.
static UvMapping mapping_of(const struct aiMaterial *source, enum aiTextureType type) {
    float values[5] = {0, 0, 1, 1, 0}; // as in aiUVTransform
    aiGetMaterialFloatArray(source, AI_MATKEY_UVTRANSFORM(type, 0), values,
                            &(unsigned){COUNT_OF(values)});
    float wide = values[2], high = values[3], c = cosf(-values[4]), s = sinf(-values[4]);
    float u = values[0] - wide / 2 * (1 - c + s), v = high / 2 * (s + c - 1) + 1 - high - values[1];
    int channel = 0;
    aiGetMaterialIntegerArray(source, AI_MATKEY_UVWSRC(type, 0), &channel, NULL);
    return (UvMapping){channel > 0 && channel < AI_MAX_NUMBER_OF_TEXTURECOORDS ? (unsigned)channel
                                                                               : 0,
                       {{c * wide, s * high, u}, {-s * wide, c * high, v}}};
}

static Wrap wrap_of(const struct aiMaterial *source, const char *key, unsigned type,
                    unsigned index) {
    int mode = aiTextureMapMode_Wrap;
    aiGetMaterialIntegerArray(source, key, type, index, &mode, NULL);
    return mode == aiTextureMapMode_Clamp    ? WRAP_CLAMP
           : mode == aiTextureMapMode_Mirror ? WRAP_MIRROR
                                             : WRAP_REPEAT;
}

static uint8_t byte_of(double share) {
    return (uint8_t)lround(255 * (share > 0 ? min_real(share, 1) : 0));
}

// Colours are linear, as Blender takes them, but for IFC's. In FBX and COLLADA an image replaces
// the colour, and so it does a black one in OBJ.
static ModelColour colour_of(const struct aiMaterial *source, ModelFormat format, bool textured) {
    struct aiColor4D c = {0.8F, 0.8F, 0.8F, 1};
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &c);
    if (textured && !is_gltf(format) && (format != MODEL_OBJ || c.r + c.g + c.b == 0)) {
        return WHITE;
    }
    return format == MODEL_IFC
               ? (ModelColour){byte_of(c.r), byte_of(c.g), byte_of(c.b), 255}
               : (ModelColour){byte_of(linear_to_srgb(c.r)), byte_of(linear_to_srgb(c.g)),
                               byte_of(linear_to_srgb(c.b)), 255};
}

static void take_gltf_alpha(const struct aiMaterial *source, AlphaMode of_image, bool coloured,
                            ModelMaterial *material) {
    struct aiString mode = {0};
    aiGetMaterialString(source, AI_MATKEY_GLTF_ALPHAMODE, &mode);
    double opacity = real_or(source, AI_MATKEY_OPACITY, 1);
    double transmission = real_or(source, AI_MATKEY_TRANSMISSION_FACTOR, 0);
    if (strcmp(mode.data, "MASK") == 0) {
        material->alpha = ALPHA_CUT_OUT;
        opacity *= 0.5 / max_real(real_or(source, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5F), 0.01);
    } else if (strcmp(mode.data, "BLEND") == 0) { // leaves are often marked so, but need no sorting
        material->alpha = opacity < 1 || coloured ? ALPHA_BLENDED : of_image;
    } else {
        opacity = 1;
    }
    if (transmission > 0) { // something of the pane must show
        material->alpha = ALPHA_BLENDED;
        opacity *= 1 - 0.75 * min_real(transmission, 1);
    }
    material->colour.a = byte_of(opacity);
}

// Exporters disagree on which end of the scale is clear, and nobody means a face to be invisible.
static void take_alpha(const struct aiMaterial *source, AlphaMode of_image,
                       ModelMaterial *material) {
    double opacity = real_or(source, AI_MATKEY_OPACITY, 1);
    bool clear = opacity > 0 && opacity < 0.99;
    material->alpha = clear ? ALPHA_BLENDED : of_image;
    material->colour.a = clear ? byte_of(opacity) : 255;
}

// It glows all over, or not at all.
static bool glows(const struct aiMaterial *source, const char *image) {
    struct aiColor4D c = {0};
    aiGetMaterialColor(source, AI_MATKEY_COLOR_EMISSIVE, &c);
    struct aiString own = texture_name(source, aiTextureType_EMISSIVE);
    return c.r + c.g + c.b >= 1 && (own.length == 0 || strcmp(own.data, image) == 0);
}

// OBJ and IFC have no word on sides, and their faces are often wound either way.
static bool is_two_sided(const struct aiMaterial *source, const Import *import, AlphaMode alpha) {
    ModelFormat format = import->job->format;
    int stated = 0;
    aiGetMaterialIntegerArray(source, AI_MATKEY_TWOSIDED, &stated, NULL);
    return stated != 0 || format == MODEL_OBJ || format == MODEL_IFC ||
           (format == MODEL_FBX && alpha != ALPHA_OPAQUE);
}

static bool is_black(const struct aiMaterial *source) {
    struct aiColor4D c = {1, 1, 1, 1};
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &c);
    return c.r + c.g + c.b == 0;
}

// A sign or a screen is often black but for the image that it gives off.
static enum aiTextureType colour_texture(const struct aiMaterial *source) {
    struct aiString emitted = texture_name(source, aiTextureType_EMISSIVE);
    return texture_name(source, aiTextureType_DIFFUSE).length > 0 ? aiTextureType_DIFFUSE
           : emitted.length > 0 && is_black(source) && glows(source, emitted.data)
               ? aiTextureType_EMISSIVE
               : aiTextureType_BASE_COLOR;
}

// What glows is four times as bright by day, which would wash its image out.
static const ModelColour GLOWING_IMAGE = {137, 137, 137, 255};

static bool convert(Import *import, const struct aiMesh *user, ModelMaterial *material) {
    const struct aiMaterial *source = import->scene->mMaterials[user->mMaterialIndex];
    ModelFormat format = import->job->format;
    enum aiTextureType type = colour_texture(source);
    struct aiString name = {0}, colour = texture_name(source, type),
                    opacity = texture_name(source, aiTextureType_OPACITY);
    const Wrap wrap[2] = {wrap_of(source, AI_MATKEY_MAPPINGMODE_U(type, 0)),
                          wrap_of(source, AI_MATKEY_MAPPINGMODE_V(type, 0))};
    const ImportedImage *image = import_image(import, colour.data, opacity.data, wrap);
    if (!image) {
        return false;
    }
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    bool textured = colour.length > 0 && image->number > 0;
    bool glowing = glows(source, colour.data);
    *material = (ModelMaterial){.colour = textured && glowing ? GLOWING_IMAGE
                                                              : colour_of(source, format, textured),
                                .image = image->number};
    copy_name(material->name, name.data);
    if (is_gltf(format)) {
        take_gltf_alpha(source, image->alpha, user->mColors[0] != NULL, material);
    } else {
        take_alpha(source, image->alpha, material);
    }
    material->two_sided = is_two_sided(source, import, material->alpha);
    bool smooth = is_gltf(format) && real_or(source, AI_MATKEY_ROUGHNESS_FACTOR, 1) < 0.35F;
    material->finish = glowing                            ? FINISH_GLOWING
                       : material->alpha == ALPHA_BLENDED ? FINISH_GLASS
                       : smooth                           ? FINISH_GLOSS
                                                          : FINISH_MATT;
    import->materials[user->mMaterialIndex].mapping = mapping_of(source, type);
    return true;
}

static uint64_t material_key(const ModelMaterial *material) {
    uint64_t key = hash_bytes(material->image, material->name, strlen(material->name));
    key = hash_bytes(key, &material->colour, sizeof material->colour);
    return mix(mix(mix(key, material->alpha), (uint64_t)material->finish), material->two_sided);
}

// Equal materials become one, as IFC gives each of its items a copy. 0 on failure.
static uint32_t number_material(Import *import, const ModelMaterial *material) {
    ModelSet *set = &import->file->set;
    uint64_t key = material_key(material);
    uint16_t *slot = &import->material_slots[key % MATERIAL_SLOTS];
    for (uint64_t probe = 1; *slot && material_key(&set->materials.items[*slot - 1]) != key;
         probe++) {
        slot = &import->material_slots[(key + probe) % MATERIAL_SLOTS];
    }
    if (*slot) {
        return *slot;
    }
    if (set->materials.count == MAX_MODEL_MATERIALS) {
        error_set(import->error, STATUS_BAD_INPUT, "it passes the limit of %d materials",
                  MAX_MODEL_MATERIALS);
    } else if (array_push(&set->materials, *material)) {
        *slot = (uint16_t)set->materials.count;
    } else {
        fail_memory(import->error);
    }
    return *slot;
}

const ImportedMaterial *import_material(Import *import, const struct aiMesh *user) {
    if (user->mMaterialIndex >= import->scene->mNumMaterials) {
        error_set(import->error, STATUS_BAD_INPUT, "it is damaged: a mesh has no material");
        return NULL;
    }
    ImportedMaterial *imported = &import->materials[user->mMaterialIndex];
    ModelMaterial material;
    if (imported->number == 0 && (convert(import, user, &material) || fail_memory(import->error))) {
        imported->number = number_material(import, &material);
    }
    return imported->number > 0 ? imported : NULL;
}
