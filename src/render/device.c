#include "render/device.h"

#include "platform/gpu_kind.h"
#include "render/gl_changes.h"
#include "render/gl_objects.h"

#include <glad/gl.h>
#include <stdio.h>

static void GLAD_API_PTR note_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                      GLsizei length, const GLchar *message, const void *user) {
    (void)source, (void)id, (void)length;
    DebugLog *log = (DebugLog *)user;
    bool hint = severity == GL_DEBUG_SEVERITY_NOTIFICATION || type == GL_DEBUG_TYPE_PERFORMANCE;
    if (!hint && log->count++ == 0) {
        snprintf(log->first, sizeof log->first, "%s", message);
    }
}

bool device_open(const RendererDesc *desc, DeviceInfo *device, DebugLog *log, Error *error) {
    if (!gladLoadGL(desc->loader) || !GLAD_GL_VERSION_3_3) {
        return fail(error, STATUS_FAILED, "the GL driver does not offer OpenGL 3.3");
    }
    gl_objects_watch();
    gl_changes_watch();
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    bool software = gpu_kind_named(renderer) == GPU_SOFTWARE;
    *device = (DeviceInfo){
        .vendor = (const char *)glGetString(GL_VENDOR),
        .renderer = renderer,
        .version = (const char *)glGetString(GL_VERSION),
        .glsl_version = (const char *)glGetString(GL_SHADING_LANGUAGE_VERSION),
        .software = software,
        .timer_queries = !software,
        .persistent_mapping = GLAD_GL_VERSION_4_4 || GLAD_GL_ARB_buffer_storage,
        .reversed_depth = GLAD_GL_VERSION_4_5 || GLAD_GL_ARB_clip_control,
        .base_instance = GLAD_GL_VERSION_4_2,
        .indirect = GLAD_GL_VERSION_4_3,
        .indirect_count = GLAD_GL_ARB_indirect_parameters,
        // llvmpipe's filter has no bound on its taps, and takes minutes at the horizon.
        .anisotropy = !software && (GLAD_GL_VERSION_4_6 || GLAD_GL_EXT_texture_filter_anisotropic),
    };
    glGetIntegerv(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, &device->uniform_alignment);
    if (log && GLAD_GL_KHR_debug) {
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(note_message, log);
    }
    return true;
}

void device_close(void) {
    if (GLAD_GL_KHR_debug) {
        glDebugMessageCallback(NULL, NULL);
    }
}

bool device_had_memory(Error *error) {
    if (!gl_ran_out_of_memory()) {
        return true;
    }
    error_set(error, STATUS_FAILED,
              "the GL driver ran out of memory; try a --max-memory that the device can hold, or a "
              "lower --resolution");
    return blame_memory(error);
}
