// Build mode: a selection, a tool and a history, driven by plain input. It needs no window.
#pragma once

#include "city/rooms.h"
#include "editor/history.h"
#include "editor/stroke.h"
#include "frame/camera.h"
#include "ui/input.h"

// Drawing this near the selected building adds to it; farther away it starts another.
enum { GRID_MARGIN = 4 };

typedef struct Editor {
    City *city;
    History history;
    Tool tool;

    // The selected building as the city has it. With none it has no floors, and its look is the
    // next new building's.
    Entry building;
    int storey;
    bool cut_neighbours; // the cutaway applies to every building
    Rooms rooms;

    double pointer_x, pointer_y;
    bool removing, dragging;

    // What a click would do now: select `hovered`, or else turn `building` into `draft`.
    bool hovering, drafted, starts_building;
    Building hovered;
    Stroke stroke;
    Entry draft;
    Error objection; // why the draft cannot be built; its status is STATUS_OK if it can

    Error notice; // why the last input did nothing; whoever shows it clears it
} Editor;

// An editor starts as {.city = city}.
void editor_free(Editor *editor);

// Follows the pointer. False for input that the editor has no use for.
bool editor_input(Editor *editor, const Input *input, const Lens *lens);

// Updates the preview, once a frame. With NULL, the pointer is over something else.
void editor_aim(Editor *editor, const Lens *lens);

static inline bool editor_has_selection(const Editor *editor) {
    return editor->building.plan.floors > 0;
}

bool editor_is_selected(const Editor *editor, const Building *building);

// Whether the draft is a further building, rather than the selected one changed.
bool editor_drafts_beside(const Editor *editor);

// Whether a building under the draft would have to give way to it.
bool editor_in_the_way(const Editor *editor, const Building *building);

// Selects the building on a cell, or nothing where there is none.
bool editor_select(Editor *editor, Focus focus, Error *error);
Focus editor_focus(const Editor *editor);

// Abandons a drag, or else puts the tool down, or else deselects. False if there was none of them.
bool editor_back_out(Editor *editor);

// The cells in which drawing adds to the selected building.
CellRect editor_grid(const Editor *editor);

// Stores the draft as one undoable edit, in place of the selected building or beside it, and
// selects it. A draft with nothing in it deletes the building.
bool editor_commit(Editor *editor, bool beside, int storey, Error *error);
