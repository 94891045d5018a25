#include "platform/headless.h"

#include "base/array.h"

#include <glad/egl.h>
#include <stdlib.h>

struct Headless {
    EGLDisplay display;
    EGLContext context;
};

static bool open_display(Headless *headless, EGLenum platform, void *native) {
    EGLDisplay display = eglGetPlatformDisplayEXT(platform, native, NULL);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) {
        return false;
    }
    // Drivers give their newest version that is compatible with the one asked for.
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 3,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 3,
                                 EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                 EGL_NONE};
    // Only an initialised display tells glad the real EGL version.
    EGLContext context = gladLoaderLoadEGL(display) && eglBindAPI(EGL_OPENGL_API)
                             ? eglCreateContext(display, NULL, EGL_NO_CONTEXT, attributes)
                             : EGL_NO_CONTEXT;
    if (context == EGL_NO_CONTEXT ||
        !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        eglTerminate(display);
        return false;
    }
    *headless = (Headless){display, context};
    return true;
}

// Devices come first: NVIDIA has no other way in, and GPUs are listed before software.
static bool open_any_display(Headless *headless) {
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (GLAD_EGL_EXT_platform_device && GLAD_EGL_EXT_device_enumeration) {
        eglQueryDevicesEXT(COUNT_OF(devices), devices, &count);
    }
    for (EGLint i = 0; i < count; i++) {
        if (open_display(headless, EGL_PLATFORM_DEVICE_EXT, devices[i])) {
            return true;
        }
    }
    return GLAD_EGL_MESA_platform_surfaceless &&
           open_display(headless, EGL_PLATFORM_SURFACELESS_MESA, NULL);
}

Headless *headless_create(Error *error) {
    Headless *headless = calloc(1, sizeof *headless);
    if (!headless) {
        fail_memory(error);
        return NULL;
    }
    if (!gladLoaderLoadEGL(EGL_NO_DISPLAY) || !GLAD_EGL_EXT_platform_base ||
        !open_any_display(headless)) {
        error_set(error, STATUS_FAILED,
                  "no OpenGL 3.3 driver was found through EGL; install your GPU's driver, or "
                  "libegl1 and libgl1-mesa-dri to draw on the CPU");
        free(headless);
        return NULL;
    }
    return headless;
}

void headless_destroy(Headless *headless) {
    if (!headless) {
        return;
    }
    // The display stays initialised: it is shared by the whole process, and terminating it
    // unloads the driver, which then leaks its globals.
    eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(headless->display, headless->context);
    free(headless);
}

GlFunction headless_load(const char *name) {
    return eglGetProcAddress(name);
}
