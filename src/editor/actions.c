#include "editor/actions.h"

#include "base/numbers.h"

static bool start_building(Editor *editor, bool reverse, Error *error) {
    (void)reverse;
    editor->tool = TOOL_ROOM;
    return editor_select(editor, (Focus){0}, error);
}

static bool next_storey(Editor *editor, bool reverse, Error *error) {
    if (!reverse && editor->storey == editor->building.plan.floors - 1) {
        return fail(error, STATUS_BAD_INPUT, "this is the top storey; add another to go higher");
    }
    editor->storey = max_int(editor->storey + (reverse ? -1 : 1), 0);
    return true;
}

static bool top_storey(Editor *editor, bool reverse, Error *error) {
    (void)error;
    editor->storey = reverse ? 0 : editor->building.plan.floors - 1;
    return true;
}

static bool ground_floor(Editor *editor, bool reverse, Error *error) {
    return top_storey(editor, !reverse, error);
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

static const struct {
    bool (*run)(Editor *editor, bool reverse, Error *error);
    bool needs_building;
} ACTIONS[ACTION_COUNT] = {
    [ACTION_NEXT_STOREY] = {next_storey, true},
    [ACTION_TOP_STOREY] = {top_storey, true},
    [ACTION_GROUND_FLOOR] = {ground_floor, true},
    [ACTION_ADD_STOREY] = {add_storey, true},
    [ACTION_COPY_STOREY] = {copy_storey, true},
    [ACTION_REMOVE_STOREY] = {remove_storey, true},
    [ACTION_CUT_NEIGHBOURS] = {cut_neighbours, false},
    [ACTION_STYLE] = {next_style, true},
    [ACTION_COLOUR] = {next_colour, true},
    [ACTION_NEW] = {start_building, false},
    [ACTION_DUPLICATE] = {duplicate, true},
    [ACTION_DELETE] = {delete_building, true},
    [ACTION_UNDO] = {undo, false},
    [ACTION_REDO] = {redo, false},
};

void editor_take_tool(Editor *editor, Tool tool) {
    editor->tool = tool;
    editor->dragging = false;
}

void editor_act(Editor *editor, Action action, bool reverse) {
    editor->dragging = editor->drafted = false;
    if (ACTIONS[action].needs_building && !editor_has_selection(editor)) {
        error_set(&editor->notice, STATUS_BAD_INPUT, "select a building first");
    } else {
        ACTIONS[action].run(editor, reverse, &editor->notice);
    }
}

bool editor_can_act(const Editor *editor, Action action) {
    const History *history = &editor->history;
    if (action == ACTION_UNDO || action == ACTION_REDO) {
        return action == ACTION_UNDO ? history->done > 0 : history->done < history->edits.count;
    }
    return !ACTIONS[action].needs_building || editor_has_selection(editor);
}
