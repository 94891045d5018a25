// The materials on the device: one array texture, so that a building is one draw, and the mean
// colours that stand for them where no texel can be told apart.
#pragma once

#include "base/vec3.h"
#include "kit/texture_set.h"
#include "render/renderer.h"

#include <glad/gl.h>

typedef struct Materials {
    GLuint textures;
    GLuint surfaces;            // the table that shaders/surfaces.glsl declares
    GLuint samplers[2];         // for low and high quality
    Vec3 means[MATERIAL_COUNT]; // linear
} Materials;

// False when memory runs out.
bool materials_create(Materials *materials, const TextureSet *images, const DeviceInfo *device);
void materials_free(Materials *materials);

enum { MAX_SURFACE_IMAGES = 3 };

// The images that a material or a facade shows, and how many.
int surface_images(Material surface, Material images[MAX_SURFACE_IMAGES]);

// A buffer with the table of surfaces. Images are numbered by their layers in the shared array, or
// with `own_textures` by their places in surface_images.
GLuint surface_table_create(bool own_textures);

Vec3 linear_colour(const uint8_t srgb[3]);
