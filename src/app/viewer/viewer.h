// Everything that the window shows and does, without the window: input goes in, frames come out,
// and time is an argument, so tests run it headless.
#pragma once

#include "app/arguments.h"
#include "app/viewer/hud.h"
#include "app/viewer/rig.h"
#include "editor/editor.h"
#include "engine/engine.h"

#include <limits.h>

// What waits for the user to decide about unsaved edits.
typedef enum Pending { PENDING_NONE, PENDING_QUIT, PENDING_REGEN, PENDING_REGEN_ALWAYS } Pending;

typedef struct Viewer {
    const Arguments *arguments;
    City *city;
    Renderer *renderer;
    Engine *engine;
    CameraRig rig;
    Hud hud;

    DrawSettings settings;
    DrawSettings last_drawn; // to go back to when the engine refuses a change
    Merge wanted_merge;      // comes back when the batch mode allows it again
    int refused_key, refused_value;
    bool settle; // the next frame builds all that it needs, however long that takes
    bool frozen;
    Camera frozen_camera;

    Regen regen;
    double city_age;

    bool editing;
    Editor editor;
    char city_file[PATH_MAX]; // empty until a new city is first saved
    uint64_t saved_version, waived_version;
    Pending pending;

    Path keyframes;
    char path_file[PATH_MAX];

    bool vsync, quit;
} Viewer;

// The viewer borrows all that it is given. Close it after a failure too, and do not move it.
bool viewer_open(Viewer *viewer, const Arguments *arguments, const EngineDesc *desc, Error *error);
void viewer_close(Viewer *viewer);

typedef struct ViewerFrame {
    int width, height;
    double screen_scale;
    double seconds; // since the last frame
} ViewerFrame;

// Draws the city with the renderer, and describes what goes over it in `hud.overlay`.
bool viewer_frame(Viewer *viewer, const ViewerFrame *frame, Error *error);

// The step that shows what the user sees now, settled.
Step viewer_step(const Viewer *viewer, int cutaway_cell[2]);
Lens viewer_lens(const Viewer *viewer);

void viewer_regenerate(Viewer *viewer);

// A passing message on the display.
__attribute__((format(printf, 2, 3))) void viewer_say(Viewer *viewer, const char *format, ...);
void viewer_complain(Viewer *viewer, const Error *error);
