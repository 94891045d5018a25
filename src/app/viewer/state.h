// All that the viewer knows. Its parts each work on a share of this, and viewer.c drives them.
#pragma once

#include "app/arguments.h"
#include "app/viewer/dialog_state.h"
#include "app/viewer/hud.h"
#include "app/viewer/path_document.h"
#include "app/viewer/recovery.h"
#include "app/viewer/rig.h"
#include "editor/editor.h"
#include "engine/engine.h"
#include "frame/auto_scale.h"
#include "ui/keymap.h"

// What waits for the user to decide about unsaved edits.
typedef enum Pending {
    PENDING_NONE,
    PENDING_QUIT,
    PENDING_OPEN,
    PENDING_REGEN,
    PENDING_REGEN_ALWAYS
} Pending;

typedef enum Question {
    QUESTION_NONE,
    QUESTION_SAVE_EDITS,
    QUESTION_REPLACE_UNOPENED,
    QUESTION_REPLACE_CHANGED,
} Question;

typedef struct Document {
    FileName file;   // empty until a new city is first saved
    FileStamp stamp; // of the file that was opened or last saved
    bool owns_file;  // `file` is that one, however it has changed since
    uint64_t saved_version, waived_version;
    Question question;
    Pending pending;
    Recovery recovery;
} Document;

// How long a frame waits for the stream.
typedef struct Patience {
    double usual_ms, settling_ms;
} Patience;

enum { MINIMAP_TILES = 4 }; // along a side, at most

typedef struct MinimapTile {
    uint64_t key;
    LandCover cover;
} MinimapTile;

// With the camera's place and the time, all that decides the city's picture.
typedef struct PictureKey {
    DrawSettings settings;
    double fov;
    uint64_t city_version;
    int cutaway_cell[2];
    bool frozen;
} PictureKey;

// What was drawn last: see pacing.h.
typedef struct Shown {
    PictureKey key;
    Camera camera;
    bool lasts; // it is complete, nothing in it moves, and the renderer still holds it
    uint64_t overlay_digest;
} Shown;

typedef struct Timeline {
    Area track; // as last drawn
    bool scrubbing;
} Timeline;

typedef struct Viewer {
    const Arguments *arguments;
    City *city;
    Renderer *renderer;
    Engine *engine;
    CameraRig rig;
    Hud hud;
    MinimapTile minimap_tiles[MINIMAP_TILES][MINIMAP_TILES];
    Keymap keymap;

    DrawSettings settings;
    DrawSettings last_drawn; // to go back to when the engine refuses a change
    Merge wanted_merge;      // comes back when the batch mode allows it again
    const struct Mode *refused_mode;
    int refused_value;
    bool settle; // the next frame waits for all that it needs, even what has a stand-in
    Patience patience;
    bool scales_itself, chooses_quality;
    AutoScale auto_scale;
    Shown shown;
    bool drew_city, changed; // in the last frame; or only what goes over it
    bool frozen;
    Camera frozen_camera;

    Regen regen;
    double city_age;

    Editor editor;
    Document document;

    PathDocument path;
    Timeline timeline;

    Dialog dialog;
    Browser browser;
    FormState form;
    SearchBox search;
    LongWork work;
    char *copied; // for the clipboard: the window takes it, and frees it

    bool editing, path_shown, vsync, quit;
} Viewer;

// A setting's value, as the display shows it.
typedef struct Reading {
    char text[32];
} Reading;

PRINTF_LIKE(1, 2) Reading reading(const char *format, ...);

// The step that shows what the user sees now, settled.
Step viewer_step(const Viewer *viewer, int cutaway_cell[2]);
Lens viewer_lens(const Viewer *viewer);

void viewer_regenerate(Viewer *viewer);

// While a motion plays, the time of day is its own, if it has one.
void viewer_follow_hour(Viewer *viewer);

// It takes the input from the city, and from any other dialog.
void viewer_show_dialog(Viewer *viewer, Dialog dialog);

// Whether any dialog, question or menu has the input.
bool viewer_is_asking(const Viewer *viewer);

// The cap of the key that has a plain shortcut on the user's keyboard.
KeyName viewer_key(const Viewer *viewer, int key);

// A passing message on the display.
PRINTF_LIKE(2, 3) void viewer_say(Viewer *viewer, const char *format, ...);
void viewer_complain(Viewer *viewer, const Error *error);

// A complaint that the terminal keeps too.
void viewer_warn(Viewer *viewer, const Error *error);
