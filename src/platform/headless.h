// A GL context that shows nothing: through EGL, which needs no display, or else in a hidden window.
#pragma once

#include "base/error.h"
#include "platform/gpu_kind.h"

typedef struct Headless Headless;

typedef void (*GlFunction)(void);
typedef GlFunction (*GlLoader)(const char *name);

enum { BEST_DEVICE = -1, MAX_DEVICES = 64 };

// Makes a core context of version 3.3 or later current on this thread. NULL, with the reason,
// where there is no driver. Devices count from 0 in EGL's order, and BEST_DEVICE is the first that
// works of the best kind. Where none works, the hidden window is the only one.
Headless *headless_create_on(int device, Error *error);
void headless_destroy(Headless *headless);

static inline Headless *headless_create(Error *error) {
    return headless_create_on(BEST_DEVICE, error);
}

typedef struct HeadlessDevice {
    int number;
    GpuKind kind;
    char name[128]; // empty if it offers no OpenGL 3.3
} HeadlessDevice;

const HeadlessDevice *headless_device(const Headless *headless);

// Opens each device in turn, which leaves no context current. Returns how many there are.
int headless_list_devices(HeadlessDevice devices[MAX_DEVICES]);

// For RendererDesc.loader.
GlFunction headless_load(const char *name);
