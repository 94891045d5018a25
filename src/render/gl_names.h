// Names for objects and passes, which RenderDoc and apitrace show (KHR_debug).
#pragma once

#include <glad/gl.h>

// The object must have been bound once.
static inline void gl_name(GLenum kind, GLuint object, const char *name) {
    if (GLAD_GL_KHR_debug) {
        glObjectLabel(kind, object, -1, name);
    }
}

static inline void gl_group_begin(const char *name) {
    if (GLAD_GL_KHR_debug) {
        glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, name);
    }
}

static inline void gl_group_end(void) {
    if (GLAD_GL_KHR_debug) {
        glPopDebugGroup();
    }
}
