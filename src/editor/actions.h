// What the editor does without the pointer. The viewer gives these their keys and names.
#pragma once

#include "editor/editor.h"

typedef enum Action {
    ACTION_NEXT_STOREY,
    ACTION_TOP_STOREY,
    ACTION_GROUND_FLOOR,
    ACTION_ADD_STOREY,
    ACTION_COPY_STOREY,
    ACTION_REMOVE_STOREY,
    ACTION_CUT_NEIGHBOURS,
    ACTION_STYLE,
    ACTION_COLOUR,
    ACTION_ROOF,
    ACTION_RIDGE,
    ACTION_ORNAMENT,
    ACTION_FURNITURE,
    ACTION_TURN,  // with no building selected, the grid for new ones
    ACTION_RAISE, // an addition, or the top of a map's building
    ACTION_SCALE,
    ACTION_NEW,
    ACTION_DUPLICATE,
    ACTION_DELETE,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_COUNT
} Action;

void editor_take_tool(Editor *editor, Tool tool);

// In reverse, an action that steps through something goes backwards. A refusal is in the notice.
void editor_act(Editor *editor, Action action, bool reverse);

// Of the selected building, as one edit, after which it shows whole. A refusal is in the notice.
void editor_set_look(Editor *editor, Look look);

// Whether the action has anything to work on.
bool editor_can_act(const Editor *editor, Action action);

// Whether it suits the kind of thing that is selected, or with none, a building with a plan.
bool editor_offers(const Editor *editor, Action action);
