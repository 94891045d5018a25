// A texture for each material, for the draws that bind their own. It is an array of one layer, or
// of three for a facade, so that the shaders are the same as with the one shared array.
#pragma once

#include "render/materials.h"

// Zero is valid, and holds nothing.
typedef struct OwnTextures {
    GLuint textures[MAX_SURFACES];
    GLuint surfaces; // the table of surfaces, with their layers in these textures
} OwnTextures;

// Copies it from the shared array on first use, which leaves it bound.
GLuint own_texture(OwnTextures *own, const Materials *materials, Material surface);

GLuint own_surfaces(OwnTextures *own);

void own_textures_free(OwnTextures *own);
