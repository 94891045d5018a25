// A renderer with the textures that the arguments ask for, and the context that it draws in.
#pragma once

#include "app/arguments.h"
#include "platform/headless.h"
#include "render/renderer.h"

typedef struct Graphics {
    Headless *headless; // NULL in a window
    Renderer *renderer;
} Graphics;

// `window_loader` belongs to a window whose context is current. With NULL, a context is made
// without a display. CITYMARK_GL_DEBUG in the environment has the driver's complaints reported.
bool graphics_open(Graphics *graphics, const Arguments *arguments, Pool *pool,
                   GlLoader window_loader, Error *error);

// Also safe after a failed open, and on a zeroed struct. Destroy engines first, a window after.
void graphics_close(Graphics *graphics);
