// The viewer with its real engine and overlay, but no window. A failure fails the test.
#pragma once

#include "app/graphics.h"
#include "app/session.h"
#include "app/viewer/viewer.h"
#include "render/overlay.h"

typedef struct HeadlessViewer {
    Arguments arguments;
    Session session;
    Graphics graphics;
    OverlayPainter *painter;
    Viewer viewer;
} HeadlessViewer;

// Draws the first frame. `argv` ends with NULL.
void headless_viewer_open(HeadlessViewer *app, const char *const *argv);
void headless_viewer_close(HeadlessViewer *app);

void headless_viewer_frame(HeadlessViewer *app, double seconds);

// Presses and releases a key.
void headless_viewer_tap(HeadlessViewer *app, int key, bool control);
