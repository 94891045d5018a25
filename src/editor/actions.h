// Everything in the editor that has a key, as tables that the tool bar shows too.
#pragma once

#include "editor/editor.h"

typedef struct Shortcut {
    int key;
    bool control;
    const char *keys; // as shown
    const char *name, *hint;
} Shortcut;

typedef struct Action {
    Shortcut shortcut;
    bool needs_building;
    bool (*run)(Editor *editor, bool reverse, Error *error); // Shift reverses it
} Action;

enum { ACTION_COUNT = 13 };

extern const Shortcut TOOLS[TOOL_COUNT];
extern const Action ACTIONS[ACTION_COUNT];

// Chooses the tool or runs the action that has this key. False if none has.
bool editor_press_key(Editor *editor, const Input *input);

// Whether the action would do anything now.
bool action_available(const Action *action, const Editor *editor);

// Whether it has switched something on.
bool action_active(const Action *action, const Editor *editor);
