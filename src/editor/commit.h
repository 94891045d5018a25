// How a draft becomes part of the city, as one undoable edit.
#pragma once

#include "editor/editor.h"

// Makes the draft a copy of the selected building. False when memory runs out.
bool editor_begin_draft(Editor *editor, Error *error);

// Whether the draft is in the city, and clear of the floors of other stored buildings.
bool editor_check_site(const Editor *editor, Error *error);

// Stores the draft in place of the selected building or beside it, and selects it. A draft with
// nothing in it deletes the building.
bool editor_commit(Editor *editor, bool beside, int storey, Error *error);

// Deletes the selected building of a map.
bool editor_remove_mapped(Editor *editor, Error *error);

// Commits what the history holds open and selects `after`, or rolls it back if not all was stored.
bool editor_finish_edit(Editor *editor, bool stored, Focus after, Error *error);
