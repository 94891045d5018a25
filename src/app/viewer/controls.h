// Every command and setting of the viewer, in one table. The keys, the menu, the key list and the
// panels' buttons are all made from it, so a new command is one row of control_table.c.
#pragma once

#include "app/viewer/state.h"

typedef enum Section {
    SECTION_CITY,
    SECTION_CAMERA,
    SECTION_PATH,
    SECTION_PICTURE,
    SECTION_STRATEGY,
    SECTION_DISPLAY,
    SECTION_TOOLS,
    SECTION_BUILDING,
    SECTION_COUNT
} Section;

// Where a control's key works. From the menu, it opens or closes the editor as it needs.
typedef enum Scope { SCOPE_ANYWHERE, SCOPE_VIEWING, SCOPE_EDITING } Scope;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): its table reads best in this order
typedef struct Control {
    Section section;
    const char *name, *hint;

    // Shift with `key` or `other_key` steps backwards, unless there is a `back_key`.
    Shortcut key, other_key, back_key;
    Scope scope;

    // It has `run` or `step`, or else it only tells of a gesture or of the keys at some places.
    void (*run)(Viewer *viewer);
    void (*step)(Viewer *viewer, int which, bool backwards);
    const char *gesture, *places;

    // These may be NULL. A control with a reading is a setting.
    Reading (*read)(const Viewer *viewer, int which);
    bool (*is_ready)(const Viewer *viewer, int which);
    int which;

    bool of_city;  // it means nothing for a model, as do all of the editor's
    bool repeats;  // while its key is held
    bool on_panel; // the editor's side panel shows it
} Control;

enum { MENU_KEY = KEY_F1 + 9 };

// In the order of the sections.
extern const Control CONTROLS[];
extern const int CONTROL_COUNT;
extern const char *const SECTION_NAMES[SECTION_COUNT];

// Finds keys for all the controls on this keyboard.
Keymap controls_keymap(const KeyCaps *caps);

static inline bool control_acts(const Control *control) {
    return control->run || control->step;
}

bool control_in_scope(const Control *control, const Viewer *viewer);
bool control_lacks_a_city(const Control *control, const Viewer *viewer);
bool control_is_ready(const Control *control, const Viewer *viewer);

// The control that has this shortcut now, or NULL.
const Control *control_for(const Viewer *viewer, Shortcut shortcut, bool *backwards);

void control_use(const Control *control, Viewer *viewer, bool backwards);

// Its keys as the user's keyboard shows them; empty if it has none.
KeyName control_keys(const Control *control, const Keymap *keymap);

static inline Button control_button(const Control *control, Area area) {
    return (Button){area, WIDGET_CONTROL, .index = (int)(control - CONTROLS)};
}
