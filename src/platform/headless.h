// A GL context with no display, through EGL.
#pragma once

#include "base/error.h"

typedef struct Headless Headless;

typedef void (*GlFunction)(void);
typedef GlFunction (*GlLoader)(const char *name);

// Makes a core context of version 3.3 or later current on this thread. NULL, with the reason,
// where there is no driver.
Headless *headless_create(Error *error);
void headless_destroy(Headless *headless);

// For RendererDesc.loader.
GlFunction headless_load(const char *name);
