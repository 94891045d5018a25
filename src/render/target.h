// The picture that frames are drawn into, with its floating-point depth.
#pragma once

#include "base/error.h"
#include "frame/settings.h"

#include <glad/gl.h>
#include <stdint.h>

// Zero is a valid target with no size.
typedef struct Target {
    int width, height, samples;
    Channels channels;
    GLuint drawn, resolved;  // framebuffers; one and the same without multisampling
    GLuint renderbuffers[3]; // their colours, and a depth buffer for effects to mask with
    GLuint depth;            // a texture
    // Without multisampling: the G-buffer, and a framebuffer for it that shares the
    // picture's depth.
    GLuint gbuffer, gbuffer_pass;
} Target;

static inline GLenum target_depth_kind(const Target *target) {
    return target->samples > 0 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
}

// Resizes if needed, binds the target and sets the viewport.
bool target_bind(Target *target, const DrawSettings *settings, Error *error);

// Ends a frame: afterwards `resolved` holds its picture.
void target_resolve(const Target *target);

void target_free(Target *target);
