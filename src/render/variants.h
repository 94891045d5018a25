// The frame's shader programs. Each is compiled on first use with only the features that it needs,
// because a software renderer pays for a branch that is not taken.
#pragma once

#include "base/array.h"
#include "base/error.h"

#include <glad/gl.h>

typedef enum Shader {
    SHADER_SURFACE,
    SHADER_GBUFFER,
    SHADER_DEFERRED,
    SHADER_PLAIN,
    SHADER_CASTER,
    SHADER_SKY,
    SHADER_LAND,
    SHADER_HILLS,
    SHADER_HILLS_CASTER,
    SHADER_FAR_LAYER,
    SHADER_FAR_BOX,
    SHADER_FAR_CASTER,
    SHADER_FAR_PATCH,
    SHADER_SMOOTHING,
    SHADER_OCCLUSION,
    SHADER_GLOW,
    SHADER_COMPOSITE,
    SHADER_MIRROR,
    SHADER_MODEL,
    SHADER_MODEL_TEXTURED,
    SHADER_MODEL_CUT_OUT,
    SHADER_MODEL_GLASS,
    SHADER_ROAD_MARKS,
    SHADER_OBJECT, // these five are for the baked objects of a scene
    SHADER_OBJECT_TEXTURED,
    SHADER_OBJECT_CUT_OUT,
    SHADER_OBJECT_GLASS,
    SHADER_OBJECT_PLAIN,
    SHADER_LAMP_GLOW,
    SHADER_COUNT
} Shader;

typedef enum Feature {
    FEATURE_INSTANCED = 1 << 0,
    FEATURE_FACADES = 1 << 1,
    FEATURE_GROUND = 1 << 2,
    FEATURE_APPEARING = 1 << 3,
    FEATURE_CASTER = 1 << 4,
    FEATURE_SHADED = 1 << 5,
    FEATURE_MASK = 1 << 6,
    FEATURE_HIGH_QUALITY = 1 << 7,
    FEATURE_SHADOWS = 1 << 8,
    FEATURE_NIGHT = 1 << 9,
    FEATURE_OWN_ANISOTROPY = 1 << 10,
    FEATURE_FLAT_UNIFORMS = 1 << 11, // see shaders/uniforms_in.glsl
    FEATURE_MIP_ATLAS = 1 << 12,     // see shaders/textures.glsl
    FEATURE_ALL_PAVED = 1 << 13,
    FEATURE_OWN_TRANSFORM = 1 << 14,
    FEATURE_ROOFS = 1 << 15,
    FEATURE_OWN_DEPTH = 1 << 16, // see shaders/far_depth.glsl
    FEATURE_FOLIAGE = 1 << 17,
    FEATURE_GATHER = 1 << 18,
    FEATURE_UPWARDS = 1 << 19,
    FEATURE_SURROUNDINGS = 1 << 20,
    FEATURE_RIVER = 1 << 21,
    FEATURE_POOLED = 1 << 22,
    FEATURE_BLOCK = 1 << 23,  // a draw's transform is a range of a uniform buffer
    FEATURE_RELIEF = 1 << 24, // see shaders/terrain.glsl
    FEATURE_HILLS = 1 << 25,
    FEATURE_FADING = 1 << 26,  // see frame/dither.h
    FEATURE_INDOORS = 1 << 27, // see frame/indoors.h
} Feature;

// The highest bits of a set of features may name the one role that all its materials have.
enum { FEATURE_ROLE_SHIFT = 28 };

static inline unsigned feature_of_role(int role) {
    return (unsigned)(role + 1) << FEATURE_ROLE_SHIFT;
}

// Texture units.
enum {
    UNIT_TEXTURES,
    UNIT_SHADOWS,
    UNIT_FAR_INVERSE_DEPTH,
    UNIT_FAR_SURFACES,
    UNIT_FAR_WORDS,
    UNIT_LIGHT_PAGES,
    UNIT_GBUFFER,
    UNIT_PLACEMENTS,
    UNIT_LIT_COLOUR,
    UNIT_LIT_DEPTH,
    UNIT_OCCLUSION,
    UNIT_GLOW,
    UNIT_PAGE_ORIGINS,
    UNIT_RELIEF,
    UNIT_MODEL_IMAGE,
    UNIT_ROOM_MAP,
    UNIT_SUN_MAP,
};

// Uniform blocks.
enum { BINDING_SCENE, BINDING_SURFACES, BINDING_TRANSFORM };

// Features that all the programs of a frame share.
typedef enum FrameFeature {
    FRAME_ORTHOGRAPHIC = 1 << 0, // see shaders/scene.glsl
    FRAME_GEOMETRY = 1 << 1,     // see shaders/light.glsl
} FrameFeature;

typedef struct Variant {
    Shader shader;
    unsigned features, frame_features;
    GLuint program;
    GLint plain_colour, cascade, transform, patch_square, hidden_pixels; // uniform locations
} Variant;

typedef struct Variants {
    ARRAY(Variant) compiled;
    unsigned frame_features;
    float farthest_depth; // in clip space
} Variants;

// Makes the program current.
bool variant_use(Variants *variants, Shader shader, unsigned features, Variant *variant,
                 Error *error);

void variants_free(Variants *variants);
