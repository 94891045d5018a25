#include "editor/actions.h"

#include "base/numbers.h"

const Shortcut TOOLS[TOOL_COUNT] = {
    [TOOL_SELECT] = {'1', false, "1", "Select",
                     "Click a building to edit it, or free ground to start a new one"},
    [TOOL_ROOM] = {'2', false, "2", "Room", "Drag out a room. With Ctrl, clear the area"},
    [TOOL_WALL] = {'3', false, "3", "Wall",
                   "Drag along the grid, or click a segment to make it plain. With Ctrl, remove"},
    [TOOL_DOOR] = {'4', false, "4", "Door", "Click a wall segment. With Ctrl, make it plain"},
    [TOOL_WINDOW] = {'5', false, "5", "Window",
                     "Click a wall segment, or drag along the wall. With Ctrl, make it plain"},
    [TOOL_MOVE] = {'6', false, "6", "Move", "Drag a wall sideways; the room follows"},
    [TOOL_FLOOR] = {'7', false, "7", "Floor", "Drag to lay floor. With Ctrl, remove it"},
    [TOOL_STAIRS] = {'8', false, "8", "Stairs",
                     "Click a floor for stairs to the storey above, or stairs to remove them"},
    [TOOL_ERASE] = {'9', false, "9", "Erase", "Click or drag along walls, or drag across an area"},
    [TOOL_PLACE] = {.name = "Duplicate", .hint = "Click where the copy should stand"},
};

static bool start_building(Editor *editor, bool reverse, Error *error) {
    (void)reverse;
    editor->tool = TOOL_ROOM;
    return editor_select(editor, (Focus){0}, error);
}

static bool go_up(Editor *editor, bool reverse, Error *error) {
    int top = editor->building.plan.floors - 1;
    if (editor->storey == top) {
        return fail(error, STATUS_BAD_INPUT, "this is the top storey; + adds another");
    }
    editor->storey = reverse ? top : editor->storey + 1;
    return true;
}

static bool go_down(Editor *editor, bool reverse, Error *error) {
    (void)error;
    editor->storey = reverse ? 0 : max_int(editor->storey - 1, 0);
    return true;
}

static bool begin_draft(Editor *editor, Error *error) {
    return entry_copy(&editor->draft, &editor->building) || fail_memory(error);
}

static bool insert_storey(Editor *editor, bool with_rooms, Error *error) {
    return begin_draft(editor, error) &&
           edit_add_storey(&editor->draft, editor->storey, with_rooms, error) &&
           editor_commit(editor, false, editor->storey + 1, error);
}

static bool add_storey(Editor *editor, bool reverse, Error *error) {
    (void)reverse;
    return insert_storey(editor, false, error);
}

static bool copy_storey(Editor *editor, bool reverse, Error *error) {
    (void)reverse;
    return insert_storey(editor, true, error);
}

static bool remove_storey(Editor *editor, bool reverse, Error *error) {
    (void)reverse;
    if (!begin_draft(editor, error)) {
        return false;
    }
    edit_remove_storey(&editor->draft, editor->storey);
    return editor_commit(editor, false, editor->storey, error);
}

static bool cycle_look(Editor *editor, uint8_t *value, int count, bool reverse, Error *error) {
    if (!begin_draft(editor, error)) {
        return false;
    }
    *value = (uint8_t)((*value + (reverse ? count - 1 : 1)) % count);
    return editor_commit(editor, false, editor->storey, error);
}

static bool next_style(Editor *editor, bool reverse, Error *error) {
    return cycle_look(editor, &editor->draft.look.style, STYLE_COUNT, reverse, error);
}

static bool next_colour(Editor *editor, bool reverse, Error *error) {
    return cycle_look(editor, &editor->draft.look.colour, COLOUR_COUNT, reverse, error);
}

static bool duplicate(Editor *editor, bool reverse, Error *error) {
    (void)reverse;
    (void)error;
    editor->tool = TOOL_PLACE;
    return true;
}

static bool delete_building(Editor *editor, bool reverse, Error *error) {
    (void)reverse;
    plan_free(&editor->draft.plan);
    editor->draft = (Entry){0};
    return editor_commit(editor, false, 0, error);
}

static bool cut_neighbours(Editor *editor, bool reverse, Error *error) {
    (void)reverse;
    (void)error;
    editor->cut_neighbours = !editor->cut_neighbours;
    return true;
}

static bool undo(Editor *editor, bool reverse, Error *error) {
    Focus focus;
    return (reverse ? history_redo : history_undo)(&editor->history, editor->city, &focus, error) &&
           editor_select(editor, focus, error);
}

static bool redo(Editor *editor, bool reverse, Error *error) {
    return undo(editor, !reverse, error);
}

const Action ACTIONS[ACTION_COUNT] = {
    {{KEY_PAGE_UP, false, "PgUp", "Storey up", "With Shift, to the top"}, true, go_up},
    {{KEY_PAGE_DOWN, false, "PgDn", "Storey down", "With Shift, to the ground"}, true, go_down},
    {{'=', false, "+", "Add storey", "Insert an open storey above this one"}, true, add_storey},
    {{'C', false, "C", "Copy storey", "Insert a copy above this one"}, true, copy_storey},
    {{'-', false, "-", "Remove storey", "The storeys above move down"}, true, remove_storey},
    {{'V', false, "V", "Cut neighbours", "Cut away the buildings around too, to see past them"},
     false,
     cut_neighbours},
    {{'Y', false, "Y", "Style", "The next facade style; with Shift, the last"}, true, next_style},
    {{'U', false, "U", "Colour", "The next colour; with Shift, the last"}, true, next_colour},
    {{'N', false, "N", "New building", "Drag out its first room"}, false, start_building},
    {{'D', true, "Ctrl+D", "Duplicate", "Then click where the copy should stand"}, true, duplicate},
    {{KEY_DELETE, false, "Del", "Delete", "Delete the whole building"}, true, delete_building},
    {{'Z', true, "Ctrl+Z", "Undo", "Take back the last edit"}, false, undo},
    {{'Y', true, "Ctrl+Y", "Redo", "Make the edit again"}, false, redo},
};

bool action_available(const Action *action, const Editor *editor) {
    const History *history = &editor->history;
    if (action->run == undo || action->run == redo) {
        return action->run == undo ? history->done > 0 : history->done < history->edits.count;
    }
    return !action->needs_building || editor_has_selection(editor);
}

bool action_active(const Action *action, const Editor *editor) {
    return (action->run == cut_neighbours && editor->cut_neighbours) ||
           (action->run == duplicate && editor->tool == TOOL_PLACE);
}

static bool matches(const Shortcut *shortcut, const Input *input) {
    int key = input->key == KEY_BACKSPACE ? KEY_DELETE : input->key; // a Mac's delete key
    return shortcut->key == key && shortcut->control == input->control;
}

bool editor_press_key(Editor *editor, const Input *input) {
    for (int tool = 0; tool < TOOL_COUNT; tool++) {
        if (matches(&TOOLS[tool], input)) {
            editor->tool = (Tool)tool;
            editor->dragging = false;
            return true;
        }
    }
    for (const Action *action = ACTIONS; action < ACTIONS + ACTION_COUNT; action++) {
        if (!matches(&action->shortcut, input)) {
            continue;
        }
        editor->dragging = editor->drafted = false;
        if (action->needs_building && !editor_has_selection(editor)) {
            error_set(&editor->notice, STATUS_BAD_INPUT, "select a building first");
        } else {
            action->run(editor, input->shift, &editor->notice);
        }
        return true;
    }
    return false;
}
