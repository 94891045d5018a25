// Build mode: a selection, a tool and a history, driven by plain input. It needs no window.
#pragma once

#include "building/rooms.h"
#include "editor/history.h"
#include "editor/stroke.h"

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
    bool shows_roof;     // the selected building is whole for the moment
    Rooms rooms;

    // Instead of `building`, a map's may be selected. It has no plan, but can be corrected.
    Focus mapped;
    size_t addition, hovered_addition; // or one of these; they count from 1
    Stance stance;                     // that a drag would give it
    double ground_angle;               // of the grid on which new buildings start

    double pointer_x, pointer_y;
    bool removing, dragging;

    // What a click would do now: select `hovered`, or else turn `building` into `draft`.
    bool hovering, drafted, starts_building;
    Building hovered;
    Stroke stroke;
    Entry draft;
    BuildingGrid grid; // that those two count their cells on
    Error objection;   // why the draft cannot be built; its status is STATUS_OK if it can

    Error notice; // why the last input did nothing; whoever shows it clears it
} Editor;

// An editor starts as {.city = city}.
void editor_free(Editor *editor);

static inline bool editor_has_selection(const Editor *editor) {
    return editor->building.plan.floors > 0;
}

// That of the selected building.
static inline BuildingGrid editor_grid(const Editor *editor) {
    return grid_of_entry(&editor->building, city_terrain(editor->city));
}

// What a new building takes over from the one before.
static inline Look inherited_look(Look look) {
    return (Look){.style = look.style,
                  .colour = look.colour,
                  .ornate = look.ornate,
                  .furnished = look.furnished};
}

bool editor_is_selected(const Editor *editor, const Building *building);

// Whether the draft is a further building, rather than the selected one changed.
static inline bool editor_drafts_beside(const Editor *editor) {
    return editor->starts_building || editor->tool == TOOL_PLACE;
}

// Whether the pointer is dragging an addition.
static inline bool editor_arranges(const Editor *editor) {
    return editor->dragging && editor->addition && !editor->starts_building;
}

// Copies the building that has this corner; false if there is none.
bool editor_find(const Editor *editor, int x, int z, Building *building);

// Selects the building with this corner, or nothing where there is none.
bool editor_select(Editor *editor, Focus focus, Error *error);
Focus editor_focus(const Editor *editor);

// Abandons a drag, or else puts the tool down, or else deselects. False if there was none of them.
bool editor_back_out(Editor *editor);

// The cells of its grid in which drawing adds to a building.
static inline CellRect drawing_area(const Entry *building) {
    return rect_grown(entry_rect(building), GRID_MARGIN);
}
