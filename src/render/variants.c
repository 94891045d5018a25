#include "render/variants.h"

#include "render/program.h"

#include <stdio.h>

#define BAKED "#define BAKED\n"

static const ProgramDesc SHADERS[] = {
    [SHADER_SURFACE] = {.vertex = "surface.vert", .fragment = "surface.frag"},
    [SHADER_GBUFFER] = {.vertex = "surface.vert", .fragment = "gbuffer.frag"},
    [SHADER_DEFERRED] = {.vertex = "screen.vert", .fragment = "deferred.frag"},
    [SHADER_PLAIN] = {.vertex = "surface.vert", .fragment = "plain.frag"},
    [SHADER_CASTER] = {.vertex = "surface.vert", .fragment = "caster.frag"},
    [SHADER_SKY] = {.vertex = "screen.vert", .fragment = "sky.frag"},
    [SHADER_LAND] = {.vertex = "screen.vert", .fragment = "land.frag"},
    [SHADER_HILLS] = {.vertex = "hills.vert", .fragment = "land.frag"},
    [SHADER_HILLS_CASTER] = {.vertex = "hills.vert", .fragment = "caster.frag"},
    [SHADER_FAR_LAYER] = {.vertex = "screen.vert", .fragment = "far_layer.frag"},
    [SHADER_FAR_BOX] = {.vertex = "far_box.vert", .fragment = "far_box.frag"},
    [SHADER_FAR_CASTER] = {.vertex = "far_box.vert", .fragment = "caster.frag"},
    [SHADER_FAR_PATCH] = {.vertex = "far_patch.vert", .fragment = "far_patch.frag"},
    [SHADER_SMOOTHING] = {.vertex = "screen.vert", .fragment = "smoothing.frag"},
    [SHADER_OCCLUSION] = {.vertex = "screen.vert", .fragment = "occlusion.frag"},
    [SHADER_GLOW] = {.vertex = "screen.vert", .fragment = "glow.frag"},
    [SHADER_COMPOSITE] = {.vertex = "screen.vert", .fragment = "composite.frag"},
    [SHADER_MIRROR] = {.vertex = "screen.vert", .fragment = "mirror.frag"},
    [SHADER_MODEL] = {.vertex = "model.vert", .fragment = "model.frag"},
    [SHADER_MODEL_TEXTURED] = {"model.vert", "model.frag", .defines = "#define TEXTURED\n"},
    [SHADER_MODEL_CUT_OUT] = {"model.vert", "model.frag",
                              .defines = "#define TEXTURED\n#define CUT_OUT\n"},
    [SHADER_MODEL_GLASS] = {"model.vert", "model.frag",
                            .defines = "#define TEXTURED\n#define GLASS\n"},
    [SHADER_ROAD_MARKS] = {"model.vert", "road_marks.frag", .defines = "#define ROAD_MARKS\n"},
    [SHADER_OBJECT] = {"model.vert", "model.frag", .defines = BAKED},
    [SHADER_OBJECT_TEXTURED] = {"model.vert", "model.frag", .defines = BAKED "#define TEXTURED\n"},
    [SHADER_OBJECT_CUT_OUT] = {"model.vert", "model.frag",
                               .defines = BAKED "#define TEXTURED\n#define CUT_OUT\n"},
    [SHADER_OBJECT_GLASS] = {"model.vert", "model.frag",
                             .defines = BAKED "#define TEXTURED\n#define GLASS\n"},
    [SHADER_OBJECT_PLAIN] = {"model.vert", "plain.frag", .defines = BAKED},
    [SHADER_LAMP_GLOW] = {.vertex = "lamp_glow.vert", .fragment = "lamp_glow.frag"},
};

// In the order of their bits and units.
static const char *const FEATURES[] = {
    "INSTANCED", "FACADES",      "GROUND",        "APPEARING", "CASTER",         "SHADED",
    "MASK",      "HIGH_QUALITY", "SHADOWS",       "NIGHT",     "OWN_ANISOTROPY", "FLAT_UNIFORMS",
    "MIP_ATLAS", "ALL_PAVED",    "OWN_TRANSFORM", "ROOFS",     "OWN_DEPTH",      "FOLIAGE",
    "GATHER",    "UPWARDS",      "SURROUNDINGS",  "RIVER",     "POOLED",         "BLOCK",
    "RELIEF",    "HILLS",        "FADING",        "INDOORS"};
static const char *const SAMPLERS[] = {
    "textures",     "shadow_maps", "far_inverse_depth", "far_surfaces", "far_words", "light_pages",
    "gbuffer",      "placements",  "lit_colour",        "lit_depth",    "occlusion", "glow",
    "page_origins", "relief_map",  "model_image",       "room_map",     "sun_map"};

static void bind_block(GLuint program, const char *name, GLuint binding) {
    GLuint block = glGetUniformBlockIndex(program, name);
    if (block != GL_INVALID_INDEX) {
        glUniformBlockBinding(program, block, binding);
    }
}

static bool compile(const Variants *variants, Variant *variant, Error *error) {
    ProgramDesc desc = SHADERS[variant->shader];
    char defines[512];
    unsigned role = variant->features >> FEATURE_ROLE_SHIFT;
    size_t length =
        (size_t)snprintf(defines, sizeof defines, "%s", desc.defines ? desc.defines : "");
    if (role) {
        length += (size_t)snprintf(defines + length, sizeof defines - length,
                                   "#define ONLY_ROLE %u\n", role - 1);
    }
    for (size_t bit = 0; bit < COUNT_OF(FEATURES); bit++) {
        if (variant->features >> bit & 1) {
            length += (size_t)snprintf(defines + length, sizeof defines - length, "#define %s\n",
                                       FEATURES[bit]);
        }
    }
    snprintf(defines + length, sizeof defines - length, "%s%s",
             variant->frame_features & FRAME_ORTHOGRAPHIC ? "#define ORTHOGRAPHIC\n" : "",
             variant->frame_features & FRAME_GEOMETRY ? "#define GEOMETRY\n" : "");
    desc.defines = defines;
    GLuint program = variant->program = program_create(&desc, error);
    if (!program) {
        return false;
    }
    // The Scene block reads binding 0, which is GL's default.
    bind_block(program, "Surfaces", BINDING_SURFACES);
    bind_block(program, "Transform", BINDING_TRANSFORM);
    glUseProgram(program);
    for (size_t unit = 0; unit < COUNT_OF(SAMPLERS); unit++) {
        glUniform1i(glGetUniformLocation(program, SAMPLERS[unit]), (GLint)unit);
    }
    glUniform1f(glGetUniformLocation(program, "farthest_depth"), variants->farthest_depth);
    variant->plain_colour = glGetUniformLocation(program, "plain_colour");
    variant->transform = glGetUniformLocation(program, "transform");
    variant->hidden_pixels = glGetUniformLocation(program, "hidden_pixels");
    variant->cascade = glGetUniformLocation(program, "cascade");
    variant->patch_square = glGetUniformLocation(program, "patch_square");
    return true;
}

bool variant_use(Variants *variants, Shader shader, unsigned features, Variant *variant,
                 Error *error) {
    for (size_t i = 0; i < variants->compiled.count; i++) {
        *variant = variants->compiled.items[i];
        if (variant->shader == shader && variant->features == features &&
            variant->frame_features == variants->frame_features) {
            glUseProgram(variant->program);
            return true;
        }
    }
    *variant = (Variant){
        .shader = shader, .features = features, .frame_features = variants->frame_features};
    if (!array_reserve(&variants->compiled, 1)) {
        return fail_memory(error);
    }
    return compile(variants, variant, error) && array_push(&variants->compiled, *variant);
}

void variants_free(Variants *variants) {
    glUseProgram(0);
    for (size_t i = 0; i < variants->compiled.count; i++) {
        glDeleteProgram(variants->compiled.items[i].program);
    }
    array_free(&variants->compiled);
}
