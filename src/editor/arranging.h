// Sliding, turning, raising and scaling the selected addition, each about its middle.
#pragma once

#include "editor/editor.h"

// These are actions: see actions.h.
bool raise_addition(Editor *editor, bool reverse, Error *error);
bool scale_addition(Editor *editor, bool reverse, Error *error);
bool turn_addition(Editor *editor, bool reverse, Error *error);
bool delete_addition(Editor *editor, bool reverse, Error *error);

// Sets the editor's `stance` by its stroke, and says why if it cannot stand so.
bool draft_stance(Editor *editor, Error *error);

// Gives the addition that stance, as one edit.
bool commit_stance(Editor *editor, Error *error);
