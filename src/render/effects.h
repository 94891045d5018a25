// What follows the lighting, from the picture's colour and depth: ambient occlusion, the glow round
// lights, what water mirrors and, without multisampling, the smoothing of edges.
#pragma once

#include <glad/gl.h>

typedef enum EffectImage {
    EFFECT_LIT_COLOUR,
    EFFECT_LIT_DEPTH,
    EFFECT_OCCLUSION_SAMPLES,
    EFFECT_OCCLUSION,
    EFFECT_GLOW,
    EFFECT_GLOW_SPARE,
    EFFECT_PART_COLOUR, // only once a part of a picture is drawn
    EFFECT_IMAGES
} EffectImage;

// Zero is valid, with no size.
typedef struct Effects {
    int width, height;
    GLuint images[EFFECT_IMAGES], framebuffers[EFFECT_IMAGES];
} Effects;

void effects_free(Effects *effects);
