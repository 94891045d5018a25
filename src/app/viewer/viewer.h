// Everything that the window shows and does, without the window: input goes in, frames come out,
// and time is an argument, so tests run it headless.
#pragma once

#include "app/viewer/dispatch.h"
#include "app/viewer/state.h"

// The viewer borrows all that it is given. Close it after a failure too, and do not move it.
bool viewer_open(Viewer *viewer, const Arguments *arguments, const EngineDesc *desc, Error *error);
void viewer_close(Viewer *viewer);

// Takes over how the user had set up the display, for a city that replaces another.
void viewer_take_habits(Viewer *viewer, const Viewer *earlier);

// The keyboard is a US one until this says otherwise.
void viewer_set_key_caps(Viewer *viewer, const KeyCaps *caps);

typedef struct ViewerFrame {
    int width, height; // 0 while the window is minimised, when nothing is drawn
    double screen_scale;
    double seconds; // since the last frame
} ViewerFrame;

// Draws the city with the renderer, unless its picture would be the same, and describes what goes
// over it in `hud.overlay`. Afterwards `changed` says whether there is anything new to show.
bool viewer_frame(Viewer *viewer, const ViewerFrame *frame, Error *error);

// How long the next frame can wait, if no input comes.
double viewer_idle_seconds(const Viewer *viewer);
