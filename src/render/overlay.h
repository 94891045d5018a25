// Draws an Overlay in one call. Create it after the renderer, which loads GL.
#pragma once

#include "base/error.h"
#include "ui/overlay.h"

typedef struct OverlayPainter OverlayPainter;

OverlayPainter *overlay_painter_create(Error *error);
void overlay_painter_destroy(OverlayPainter *painter);

// Into the bound framebuffer: the window's, after renderer_present.
void overlay_paint(OverlayPainter *painter, const Overlay *overlay);
