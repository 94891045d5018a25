#include "render/gl_names.h"
#include "render/state.h"

typedef struct ImageFormat {
    GLenum internal_format, format;
    int reduction; // of each side
    int unit;
    const char *name;
} ImageFormat;

static const ImageFormat FORMATS[EFFECT_IMAGES] = {
    [EFFECT_LIT_COLOUR] = {GL_RGBA8, GL_RGBA, 1, UNIT_LIT_COLOUR, "lit colour"},
    [EFFECT_LIT_DEPTH] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, 1, UNIT_LIT_DEPTH,
                          "lit depth"},
    [EFFECT_OCCLUSION_SAMPLES] = {GL_RGBA8, GL_RGBA, 2, UNIT_OCCLUSION, "occlusion, unblurred"},
    [EFFECT_OCCLUSION] = {GL_RGBA8, GL_RGBA, 2, UNIT_OCCLUSION, "ambient occlusion"},
    [EFFECT_GLOW] = {GL_RGBA8, GL_RGBA, 4, UNIT_GLOW, "glow"},
    [EFFECT_GLOW_SPARE] = {GL_RGBA8, GL_RGBA, 4, UNIT_GLOW, "glow, half blurred"},
    [EFFECT_PART_COLOUR] = {GL_RGBA8, GL_RGBA, 1, UNIT_LIT_COLOUR, "lit colour of a part"},
};

static PixelRect image_rect(const Effects *effects, EffectImage image) {
    int reduction = FORMATS[image].reduction;
    return (PixelRect){0, 0, (effects->width + reduction - 1) / reduction,
                       (effects->height + reduction - 1) / reduction};
}

static void bind_image(const Effects *effects, EffectImage image) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)FORMATS[image].unit);
    glBindTexture(GL_TEXTURE_RECTANGLE, effects->images[image]);
}

static void allocate_image(Effects *effects, EffectImage image) {
    bool depth = image == EFFECT_LIT_DEPTH;
    PixelRect size = image_rect(effects, image);
    glGenTextures(1, &effects->images[image]);
    glGenFramebuffers(1, &effects->framebuffers[image]);
    bind_image(effects, image);
    glTexImage2D(GL_TEXTURE_RECTANGLE, 0, (GLint)FORMATS[image].internal_format, size.x1, size.y1,
                 0, FORMATS[image].format, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MIN_FILTER, depth ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MAG_FILTER, depth ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, effects->framebuffers[image]);
    glFramebufferTexture2D(GL_FRAMEBUFFER, depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                           GL_TEXTURE_RECTANGLE, effects->images[image], 0);
    gl_name(GL_TEXTURE, effects->images[image], FORMATS[image].name);
    gl_name(GL_FRAMEBUFFER, effects->framebuffers[image], FORMATS[image].name);
    if (depth) {
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
}

static void allocate(Effects *effects, int width, int height) {
    effects_free(effects);
    *effects = (Effects){.width = width, .height = height};
    for (EffectImage image = 0; image < EFFECT_PART_COLOUR; image++) {
        allocate_image(effects, image);
    }
}

void effects_free(Effects *effects) {
    glDeleteTextures(EFFECT_IMAGES, effects->images);
    glDeleteFramebuffers(EFFECT_IMAGES, effects->framebuffers);
    *effects = (Effects){0};
}

static void copy_into(const Effects *effects, EffectImage image, GLuint from, GLbitfield what) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, effects->framebuffers[image]);
    glBlitFramebuffer(0, 0, effects->width, effects->height, 0, 0, effects->width, effects->height,
                      what, GL_NEAREST);
}

static bool draw_image(const Drawing *drawing, EffectImage image, Shader shader,
                       unsigned features) {
    const Effects *effects = &drawing->renderer->effects;
    glBindFramebuffer(GL_FRAMEBUFFER, effects->framebuffers[image]);
    bool drawn = fill_rect(drawing, shader, features, image_rect(effects, image));
    bind_image(effects, image);
    return drawn;
}

// From the whole picture, for itself and for any parts of it that follow.
static bool study_picture(const Drawing *drawing) {
    const Target *target = &drawing->renderer->target;
    const Effects *effects = &drawing->renderer->effects;
    copy_into(effects, EFFECT_LIT_COLOUR, target->resolved, GL_COLOR_BUFFER_BIT);
    copy_into(effects, EFFECT_LIT_DEPTH, target->drawn, GL_DEPTH_BUFFER_BIT);
    return draw_image(drawing, EFFECT_OCCLUSION_SAMPLES, SHADER_OCCLUSION, FEATURE_GATHER) &&
           draw_image(drawing, EFFECT_OCCLUSION, SHADER_OCCLUSION, 0) &&
           (!(drawing->lighting & FEATURE_NIGHT) ||
            (draw_image(drawing, EFFECT_GLOW, SHADER_GLOW, FEATURE_GATHER) &&
             draw_image(drawing, EFFECT_GLOW_SPARE, SHADER_GLOW, 0) &&
             draw_image(drawing, EFFECT_GLOW, SHADER_GLOW, FEATURE_UPWARDS)));
}

// A part finds its edges and its water in its own pixels, which are finer than the whole's.
static void study_part(const Drawing *drawing) {
    Effects *effects = &drawing->renderer->effects;
    if (!effects->images[EFFECT_PART_COLOUR]) {
        allocate_image(effects, EFFECT_PART_COLOUR);
    }
    copy_into(effects, EFFECT_PART_COLOUR, drawing->renderer->target.resolved, GL_COLOR_BUFFER_BIT);
    bind_image(effects, EFFECT_PART_COLOUR);
    bind_image(effects, EFFECT_GLOW);
}

static bool blend_into_picture(const Drawing *drawing) {
    PixelRect all = image_rect(&drawing->renderer->effects, EFFECT_LIT_COLOUR);
    glBindFramebuffer(GL_FRAMEBUFFER, drawing->renderer->target.resolved);
    glEnable(GL_BLEND);
    bool smooth = drawing->renderer->target.samples > 0 || drawing->frame->part.samples > 1;
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    bool drawn = smooth || fill_rect(drawing, SHADER_SMOOTHING, 0, all);
    // This also fills the water's alpha, or a compositor would show the desktop through it.
    glBlendFuncSeparate(GL_ONE_MINUS_DST_COLOR, GL_SRC_ALPHA, GL_ONE, GL_ONE);
    // It marks the water in the depth buffer, so that dry pixels never start on the mirror's
    // search.
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    drawn = drawn && fill_rect(drawing, SHADER_COMPOSITE, drawing->lighting & FEATURE_NIGHT, all);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE);
    glDepthFunc(GL_LESS);
    bind_image(&drawing->renderer->effects, EFFECT_LIT_COLOUR);
    drawn = drawn && fill_rect(drawing, SHADER_MIRROR, 0, all);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    return drawn;
}

bool draw_effects(const Drawing *drawing) {
    const Target *target = &drawing->renderer->target;
    Effects *effects = &drawing->renderer->effects;
    if (effects->width != target->width || effects->height != target->height) {
        allocate(effects, target->width, target->height);
    }
    glDisable(GL_DEPTH_TEST);
    for (EffectImage image = 0; image < EFFECT_GLOW; image++) {
        bind_image(effects, image);
    }
    bool whole = drawing->frame->part.across <= 1;
    if (!whole) {
        study_part(drawing);
    }
    return (!whole || study_picture(drawing)) && blend_into_picture(drawing);
}
