#include "platform/headless.h"

#include "platform/window.h"

#include <glad/egl.h>
#include <glad/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Headless {
    EGLDisplay display;
    EGLContext context;
    Window *window; // instead of those two
    HeadlessDevice device;
};

static bool in_window; // the context that was made last

// A driver that lists no devices has the surfaceless platform as its only one.
typedef struct EglDevices {
    EGLDeviceEXT items[MAX_DEVICES];
    GpuKind kinds[MAX_DEVICES];
    EGLint count;
} EglDevices;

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
    *headless = (Headless){.display = display, .context = context};
    in_window = false;
    return true;
}

// The display stays initialised: it is shared by the whole process, and terminating it unloads the
// driver, which then leaks its globals.
static void close_context(const Headless *headless) {
    if (headless->window) {
        window_destroy(headless->window);
        return;
    }
    eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(headless->display, headless->context);
}

// Without opening it, which would wake a laptop's sleeping card.
static GpuKind expected_kind(EGLDeviceEXT device) {
    const char *extensions = device && GLAD_EGL_EXT_device_query
                                 ? eglQueryDeviceStringEXT(device, EGL_EXTENSIONS)
                                 : NULL;
    if (!extensions) {
        return GPU_INTEGRATED;
    }
    if (strstr(extensions, "EGL_MESA_device_software")) {
        return GPU_SOFTWARE;
    }
    const char *node = eglQueryDeviceStringEXT(device, EGL_DRM_DEVICE_FILE_EXT);
    if (!node || !strrchr(node, '/')) { // as for NVIDIA's cards in a container
        return strstr(extensions, "EGL_NV_device_cuda") ? GPU_DISCRETE : GPU_INTEGRATED;
    }
    char folder[128];
    snprintf(folder, sizeof folder, "/sys/class/drm%s/device", strrchr(node, '/'));
    return gpu_kind_in(folder);
}

static EglDevices find_devices(void) {
    EglDevices devices = {0};
    if (!gladLoaderLoadEGL(EGL_NO_DISPLAY) || !GLAD_EGL_EXT_platform_base) {
        return devices;
    }
    if (GLAD_EGL_EXT_platform_device && GLAD_EGL_EXT_device_enumeration) {
        eglQueryDevicesEXT(MAX_DEVICES, devices.items, &devices.count);
    }
    if (devices.count == 0 && GLAD_EGL_MESA_platform_surfaceless) {
        devices.count = 1;
    }
    // Opening a display makes glad forget how to ask.
    for (int i = 0; i < devices.count; i++) {
        devices.kinds[i] = expected_kind(devices.items[i]);
    }
    return devices;
}

static void read_name(HeadlessDevice *device) {
    const GLubyte *name = ((PFNGLGETSTRINGPROC)headless_load("glGetString"))(GL_RENDERER);
    snprintf(device->name, sizeof device->name, "%s", (const char *)name);
}

static bool open_hidden_window(Headless *headless, Error *error) {
    WindowDesc desc = {"citymark", 64, 64, .exact_size = true, .hidden = true};
    *headless = (Headless){.window = window_create(&desc, NULL)};
    if (!headless->window) {
        return fail(error, STATUS_FAILED,
                    "no OpenGL 3.3 driver was found, through EGL or a hidden window; install your "
                    "GPU's driver, or Mesa (libegl1 and libgl1-mesa-dri) to draw on the CPU");
    }
    in_window = true;
    read_name(&headless->device);
    headless->device.kind = gpu_kind_named(headless->device.name);
    return true;
}

static bool open_device(Headless *headless, const EglDevices *devices, int number) {
    EGLDeviceEXT device = devices->items[number];
    bool opened = open_display(
        headless, device ? EGL_PLATFORM_DEVICE_EXT : EGL_PLATFORM_SURFACELESS_MESA, device);
    headless->device = (HeadlessDevice){.number = number, .kind = devices->kinds[number]};
    if (opened) {
        read_name(&headless->device);
        // Mesa falls back to this for a card that it has no driver for.
        if (gpu_kind_named(headless->device.name) == GPU_SOFTWARE) {
            headless->device.kind = GPU_SOFTWARE;
        }
    }
    return opened;
}

static bool open_best_device(Headless *headless, const EglDevices *devices) {
    for (int kind = GPU_KIND_COUNT - 1; kind >= 0; kind--) {
        for (int i = 0; i < devices->count; i++) {
            bool candidate = (int)devices->kinds[i] == kind || kind == GPU_SOFTWARE;
            if (candidate && open_device(headless, devices, i)) {
                if ((int)headless->device.kind == kind) {
                    return true;
                }
                close_context(headless);
            }
        }
    }
    // A container may list its host's cards without being allowed to open any.
    return devices->count > 0 && GLAD_EGL_MESA_platform_surfaceless &&
           open_device(headless, &(EglDevices){.kinds = {GPU_INTEGRATED}, .count = 1}, 0);
}

static bool egl_works(const EglDevices *devices) {
    Headless trial;
    bool works = open_best_device(&trial, devices);
    if (works) {
        close_context(&trial);
    }
    return works;
}

static bool open_chosen(Headless *headless, int device, Error *error) {
    EglDevices devices = find_devices();
    if (device == BEST_DEVICE) {
        return open_best_device(headless, &devices) || open_hidden_window(headless, error);
    }
    int last = devices.count > 0 ? devices.count - 1 : 0;
    if (device > last) {
        return fail(error, STATUS_BAD_INPUT,
                    "there is no device %d: the last is %d, and 'citymark info' lists them", device,
                    last);
    }
    if (devices.count > 0 && open_device(headless, &devices, device)) {
        return true;
    }
    return device == 0 && !egl_works(&devices)
               ? open_hidden_window(headless, error)
               : fail(error, STATUS_FAILED,
                      "device %d offers no OpenGL 3.3; 'citymark info' lists the others", device);
}

Headless *headless_create_on(int device, Error *error) {
    Headless *headless = calloc(1, sizeof *headless);
    if (!(headless ? open_chosen(headless, device, error) : fail_memory(error))) {
        free(headless);
        return NULL;
    }
    return headless;
}

void headless_destroy(Headless *headless) {
    if (headless) {
        close_context(headless);
        free(headless);
    }
}

const HeadlessDevice *headless_device(const Headless *headless) {
    return &headless->device;
}

int headless_list_devices(HeadlessDevice devices[MAX_DEVICES]) {
    EglDevices found = find_devices();
    bool any = false;
    for (int i = 0; i < found.count; i++) {
        Headless trial = {0};
        if (open_device(&trial, &found, i)) {
            close_context(&trial);
            any = true;
        }
        devices[i] = trial.device;
    }
    Headless hidden;
    if (!any && !egl_works(&found) && open_hidden_window(&hidden, NULL)) {
        close_context(&hidden);
        devices[0] = hidden.device;
        return 1;
    }
    return found.count;
}

GlFunction headless_load(const char *name) {
    return in_window ? window_load(name) : eglGetProcAddress(name);
}
