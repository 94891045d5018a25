#include "render/materials.h"

#include "base/array.h"
#include "kit/colour.h"
#include "kit/piece.h"
#include "kit/style.h"
#include "render/gl_names.h"

#include <string.h>

enum { ANISOTROPY = 8, LINEAR_STEPS = 4096 };

static uint8_t encode(double linear) {
    double srgb = linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
    return (uint8_t)lround(255 * srgb);
}

Vec3 linear_colour(const uint8_t srgb[3]) {
    return (Vec3){srgb_to_linear(srgb[0] / 255.0), srgb_to_linear(srgb[1] / 255.0),
                  srgb_to_linear(srgb[2] / 255.0)};
}

// The texture is plain RGBA8, because sRGB formats are several times slower on llvmpipe. So the
// shaders decode it, and mipmaps are averaged here, in linear light.
typedef struct Gamma {
    uint16_t to_linear[256];
    uint8_t to_srgb[LINEAR_STEPS];
} Gamma;

static void fill_gamma(Gamma *gamma) {
    for (int i = 0; i < 256; i++) {
        gamma->to_linear[i] = (uint16_t)lround(srgb_to_linear(i / 255.0) * (LINEAR_STEPS - 1));
    }
    for (int i = 0; i < LINEAR_STEPS; i++) {
        gamma->to_srgb[i] = encode((double)i / (LINEAR_STEPS - 1));
    }
}

// Works in place too: each texel is written before the place of any that is still to be read.
static void halve(const Gamma *gamma, const uint8_t *from, uint8_t *to, int size) {
    const uint16_t *linear = gamma->to_linear;
    size_t row = (size_t)size * 4;
    for (int y = 0; y < size; y += 2) {
        for (size_t x = 0; x < row; x += 8) {
            const uint8_t *texel = from + (size_t)y * row + x;
            for (int channel = 0; channel < 4; channel++, texel++) {
                *to++ = gamma->to_srgb[(linear[texel[0]] + linear[texel[4]] + linear[texel[row]] +
                                        linear[texel[row + 4]] + 2) /
                                       4];
            }
        }
    }
}

// Level 0 is at the left, and the others go down its right side. Each has a border from its
// opposite edges, so that it filters as if it repeated.
static void copy_into_atlas(uint8_t *atlas, const uint8_t *texels, int level) {
    size_t size = TEXTURE_SIZE >> level;
    size_t left = level == 0 ? 0 : TEXTURE_SIZE + 2;
    size_t top = level == 0 ? 0 : TEXTURE_SIZE - 2 * size + 2 * ((size_t)level - 1);
    for (size_t y = 0; y < size + 2; y++) {
        const uint8_t *from = texels + (y + size - 1) % size * size * 4;
        uint8_t *to = atlas + ((top + y) * MIP_ATLAS_WIDTH + left) * 4;
        memcpy(to, from + (size - 1) * 4, 4);
        memcpy(to + 4, from, size * 4);
        memcpy(to + (size + 1) * 4, from, 4);
    }
}

typedef struct MipScratch {
    Gamma gamma;
    uint8_t level[TEXTURE_SIZE * TEXTURE_SIZE];
    uint8_t atlas[MIP_ATLAS_WIDTH * MIP_ATLAS_HEIGHT * 4];
} MipScratch;

// Returns the image's mean colour.
static Vec3 upload_image(const uint8_t *texels, int layer, bool atlas, MipScratch *scratch) {
    for (int level = 0, size = TEXTURE_SIZE; size > 0; level++, size /= 2) {
        if (atlas) {
            copy_into_atlas(scratch->atlas, texels, level);
        } else {
            glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, layer, size, size, 1, GL_RGBA,
                            GL_UNSIGNED_BYTE, texels);
        }
        if (size > 1) {
            halve(&scratch->gamma, texels, scratch->level, size);
            texels = scratch->level;
        }
    }
    if (atlas) {
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, MIP_ATLAS_WIDTH, MIP_ATLAS_HEIGHT, 1,
                        GL_RGBA, GL_UNSIGNED_BYTE, scratch->atlas);
    }
    return linear_colour(texels);
}

static void upload_textures(Materials *materials, const TextureSet *images, bool atlas,
                            MipScratch *scratch) {
    fill_gamma(&scratch->gamma);
    glGenTextures(1, &materials->textures);
    glBindTexture(GL_TEXTURE_2D_ARRAY, materials->textures);
    gl_name(GL_TEXTURE, materials->textures, "materials");
    int levels = atlas ? 1 : TEXTURE_LEVELS;
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER,
                    GL_LINEAR); // or room is made for all
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, levels - 1);
    for (int level = 0; level < levels; level++) {
        glTexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8,
                     atlas ? MIP_ATLAS_WIDTH : TEXTURE_SIZE >> level,
                     atlas ? MIP_ATLAS_HEIGHT : TEXTURE_SIZE >> level, MATERIAL_COUNT, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, NULL);
    }
    for (int layer = 0; layer < MATERIAL_COUNT; layer++) {
        materials->means[layer] = upload_image(images->rgba[layer], layer, atlas, scratch);
    }
}

// Its image (8 bits), role (3), repeats less one (2), and whether it takes a tint.
static uint32_t traits_of(Material material, int image) {
    const MaterialInfo *info = &MATERIALS[material];
    return (uint32_t)(image | info->role << 8 | (info->repeats - 1) << 11 | info->tinted << 13);
}

static uint32_t half_size(Opening pane) {
    return (uint32_t)(pane.width / 2 | pane.height / 2 << 8);
}

int surface_images(Material surface, Material images[MAX_SURFACE_IMAGES]) {
    const Style *style = surface >= MATERIAL_FACADE ? &STYLES[surface - MATERIAL_FACADE] : NULL;
    images[0] = style ? style->wall : surface;
    images[1] = style ? style->ground_wall : surface;
    images[2] = MATERIAL_DOOR;
    return style ? MAX_SURFACE_IMAGES : 1;
}

static void fill_traits(Material surface, bool own_textures, uint32_t *row) {
    Material images[MAX_SURFACE_IMAGES];
    for (int i = 0, count = surface_images(surface, images); i < count; i++) {
        row[i > 0] |= traits_of(images[i], own_textures ? i : (int)images[i]) << (i == 2 ? 16 : 0);
    }
}

// A row's first word is a material's traits. A style's row has those of its wall; then of its
// ground floor and its door; then half the size of its upper and of its ground-floor panes.
// The last words of the first rows are SIDE_FACINGS, with three bits for each Side.
GLuint surface_table_create(bool own_textures) {
    uint32_t rows[MAX_SURFACES][4] = {0};
    for (Material material = 0; material < MATERIAL_COUNT; material++) {
        fill_traits(material, own_textures, rows[material]);
    }
    for (const Style *style = STYLES; style < STYLES + STYLE_COUNT; style++) {
        Material facade = (Material)(MATERIAL_FACADE + (style - STYLES));
        uint32_t *row = rows[facade];
        fill_traits(facade, own_textures, row);
        row[2] = half_size(style_pane(style, false)) | half_size(style_pane(style, true)) << 16;
    }
    for (int facing = 0; facing < FACING_COUNT; facing++) {
        for (int side = 0; side < FACING_COUNT; side++) {
            rows[facing][3] |= (uint32_t)SIDE_FACINGS[facing][side] << 3 * side;
        }
    }
    GLuint table = 0;
    glGenBuffers(1, &table);
    glBindBuffer(GL_UNIFORM_BUFFER, table);
    gl_name(GL_BUFFER, table, "surfaces");
    glBufferData(GL_UNIFORM_BUFFER, sizeof rows, rows, GL_STATIC_DRAW);
    return table;
}

// The last word of a style's row tells the far city its ground floor's mean colour, as in
// FarColour. One that takes a tint is a multiple of the wall's instead, over the divisor in its top
// byte.
static void add_ground_floor_colours(const Vec3 *means) {
    enum { DIVISOR = 100 };
    for (int i = 0; i < STYLE_COUNT; i++) {
        Vec3 low = means[STYLES[i].ground_wall], wall = means[STYLES[i].wall];
        bool tinted = MATERIALS[STYLES[i].ground_wall].tinted;
        const double lows[] = {low.x, low.y, low.z}, walls[] = {wall.x, wall.y, wall.z};
        uint32_t word = tinted ? (uint32_t)DIVISOR << 24 : 0;
        for (int n = 0; n < 3; n++) {
            double steps = sqrt(lows[n]) * (tinted ? DIVISOR / sqrt(walls[n] + 1e-6) : UINT8_MAX);
            word |= (uint32_t)lround(fmin(steps, UINT8_MAX)) << 8 * n;
        }
        size_t offset = ((size_t)(MATERIAL_FACADE + i) * 4 + 3) * sizeof word;
        glBufferSubData(GL_UNIFORM_BUFFER, (GLintptr)offset, sizeof word, &word);
    }
}

bool materials_create(Materials *materials, const TextureSet *images, const DeviceInfo *device) {
    MipScratch *scratch = calloc(1, sizeof *scratch);
    if (!scratch) {
        return false;
    }
    upload_textures(materials, images, device->software, scratch);
    free(scratch);
    materials->surfaces = surface_table_create(false);
    add_ground_floor_colours(materials->means);
    glGenSamplers(COUNT_OF(materials->samplers), materials->samplers);
    for (size_t i = 0; i < COUNT_OF(materials->samplers); i++) {
        GLint wrap = device->software ? GL_CLAMP_TO_EDGE : GL_REPEAT;
        glSamplerParameteri(materials->samplers[i], GL_TEXTURE_MIN_FILTER,
                            device->software ? GL_LINEAR : GL_LINEAR_MIPMAP_LINEAR);
        glSamplerParameteri(materials->samplers[i], GL_TEXTURE_WRAP_S, wrap);
        glSamplerParameteri(materials->samplers[i], GL_TEXTURE_WRAP_T, wrap);
    }
    if (device->anisotropy) {
        glSamplerParameterf(materials->samplers[1], GL_TEXTURE_MAX_ANISOTROPY, ANISOTROPY);
    }
    return true;
}

void materials_free(Materials *materials) {
    glDeleteTextures(1, &materials->textures);
    glDeleteBuffers(1, &materials->surfaces);
    glDeleteSamplers(COUNT_OF(materials->samplers), materials->samplers);
}
