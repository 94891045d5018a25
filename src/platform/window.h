// A window with a GL context, and its input, through GLFW. One may be open at a time.
#pragma once

#include "base/error.h"
#include "platform/headless.h"
#include "ui/input.h"

typedef struct Window Window;

typedef struct WindowDesc {
    const char *title;
    int width, height;
    bool vsync;
    // The framebuffer keeps this size in pixels. Otherwise the user may resize the window, and
    // it opens larger on a HiDPI screen.
    bool exact_size;
    bool hidden; // only its context is wanted
} WindowDesc;

typedef struct WindowSize {
    int width, height; // of the framebuffer; both 0 while the window is minimised
    double scale;      // 1 on an ordinary screen, 2 or so on a HiDPI one
} WindowSize;

// Makes a core context of version 3.3 or later current on this thread. NULL, with the reason,
// where there is no display or no driver.
Window *window_create(const WindowDesc *desc, Error *error);
void window_destroy(Window *window);

// For RendererDesc.loader.
GlFunction window_load(const char *name);

WindowSize window_size(const Window *window);
// The keyboard's layout as it is now; the user may switch it at any time. Needs an open window.
void window_key_caps(const Window *window, KeyCaps *caps);

void window_set_title(Window *window, const char *title);
void window_set_clipboard(Window *window, const char *text);
void window_set_vsync(Window *window, bool vsync);
void window_swap(Window *window);

// Whether the system has lost some of the window's contents since this was last asked.
bool window_take_damage(Window *window);

// Hides the pointer and lets it travel without bounds, for mouse look.
void window_capture_pointer(Window *window, bool captured);

// Gathers input, waiting up to `seconds` for some. Call it every frame, or the window hangs.
void window_poll(Window *window, double seconds);

// Takes the oldest input that the last poll gathered; false when there is no more.
bool window_next_input(Window *window, Input *input);
