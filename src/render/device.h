// What the current context can do.
#pragma once

#include "render/renderer.h"

typedef struct DebugLog {
    int count;
    char first[256];
} DebugLog;

// Loads the GL functions and reads the driver's abilities. `log` may be NULL, and must otherwise
// outlive device_close.
bool device_open(const RendererDesc *desc, DeviceInfo *device, DebugLog *log, Error *error);
void device_close(void);

// False if the driver has refused storage since the last call.
bool device_had_memory(Error *error);
