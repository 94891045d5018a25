#include "editor/actions.h"

#include "base/numbers.h"
#include "editor/arranging.h"
#include "editor/commit.h"
#include "editor/correcting.h"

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

static bool insert_storey(Editor *editor, bool with_rooms, Error *error) {
    return editor_begin_draft(editor, error) &&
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
    if (!editor_begin_draft(editor, error)) {
        return false;
    }
    edit_remove_storey(&editor->draft, editor->storey);
    return editor_commit(editor, false, editor->storey, error);
}

static bool cycle_look(Editor *editor, uint8_t *value, int count, bool reverse, Error *error) {
    if (!editor_begin_draft(editor, error)) {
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

static bool next_roof(Editor *editor, bool reverse, Error *error) {
    editor->shows_roof = true;
    return cycle_look(editor, &editor->draft.look.roof_shape, PLAN_ROOF_SHAPES, reverse, error);
}

static bool change_look(Editor *editor, Look look, Error *error) {
    if (!editor_begin_draft(editor, error)) {
        return false;
    }
    editor->draft.look = look;
    return editor_commit(editor, false, editor->storey, error);
}

static bool turn_ridge(Editor *editor, bool reverse, Error *error) {
    (void)reverse;
    Look look = editor->building.look;
    look.ridge_across = !look.ridge_across;
    editor->shows_roof = true;
    return change_look(editor, look, error);
}

static bool toggle_ornament(Editor *editor, bool reverse, Error *error) {
    (void)reverse;
    Look look = editor->building.look;
    look.ornate = !look.ornate;
    return change_look(editor, look, error);
}

static bool toggle_furniture(Editor *editor, bool reverse, Error *error) {
    (void)reverse;
    Look look = editor->building.look;
    look.furnished = !look.furnished;
    return change_look(editor, look, error);
}

static bool turn(Editor *editor, bool reverse, Error *error) {
    if (!editor_has_selection(editor)) {
        editor->ground_angle = next_angle(editor->ground_angle, reverse);
        return true;
    }
    if (!editor_begin_draft(editor, error)) {
        return false;
    }
    entry_set_angle(&editor->draft, next_angle(editor->draft.angle, reverse));
    return editor_commit(editor, false, editor->storey, error);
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

static bool delete_mapped(Editor *editor, bool reverse, Error *error) {
    (void)reverse;
    return editor_remove_mapped(editor, error);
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

typedef bool (*ActionHandler)(Editor *editor, bool reverse, Error *error);

static const struct {
    ActionHandler run;
    bool needs_building, keeps_roof_shown;
} ACTIONS[ACTION_COUNT] = {
    [ACTION_NEXT_STOREY] = {next_storey, true, false},
    [ACTION_TOP_STOREY] = {top_storey, true, false},
    [ACTION_GROUND_FLOOR] = {ground_floor, true, false},
    [ACTION_ADD_STOREY] = {add_storey, true, false},
    [ACTION_COPY_STOREY] = {copy_storey, true, false},
    [ACTION_REMOVE_STOREY] = {remove_storey, true, false},
    [ACTION_CUT_NEIGHBOURS] = {cut_neighbours, false, false},
    [ACTION_STYLE] = {next_style, true, true},
    [ACTION_COLOUR] = {next_colour, true, true},
    [ACTION_ROOF] = {next_roof, true, true},
    [ACTION_RIDGE] = {turn_ridge, true, true},
    [ACTION_ORNAMENT] = {toggle_ornament, true, true},
    [ACTION_FURNITURE] = {toggle_furniture, true, false},
    [ACTION_TURN] = {turn, false, true},
    [ACTION_NEW] = {start_building, false, false},
    [ACTION_DUPLICATE] = {duplicate, true, false},
    [ACTION_DELETE] = {delete_building, true, false},
    [ACTION_UNDO] = {undo, false, true},
    [ACTION_REDO] = {redo, false, true},
};

// These come first, where a map's building or an addition is selected.
static const ActionHandler ON_MAPPED[ACTION_COUNT] = {
    [ACTION_ADD_STOREY] = correct_storeys_up,
    [ACTION_REMOVE_STOREY] = correct_storeys_down,
    [ACTION_STYLE] = correct_material,
    [ACTION_COLOUR] = correct_colour,
    [ACTION_ROOF] = correct_roof,
    [ACTION_RAISE] = correct_height,
    [ACTION_DELETE] = delete_mapped,
};

static const ActionHandler ON_ADDITION[ACTION_COUNT] = {
    [ACTION_RAISE] = raise_addition,
    [ACTION_SCALE] = scale_addition,
    [ACTION_TURN] = turn_addition,
    [ACTION_DELETE] = delete_addition,
};

void editor_take_tool(Editor *editor, Tool tool) {
    editor->tool = tool;
    editor->dragging = false;
    editor->shows_roof = editor->shows_roof && tool_moves_building(tool);
}

// NULL if the action has nothing to work on.
static ActionHandler handler_for(const Editor *editor, Action action) {
    ActionHandler special = editor->addition          ? ON_ADDITION[action]
                            : editor->mapped.selected ? ON_MAPPED[action]
                                                      : NULL;
    bool usual = !ACTIONS[action].needs_building || editor_has_selection(editor);
    return special ? special : usual ? ACTIONS[action].run : NULL;
}

void editor_act(Editor *editor, Action action, bool reverse) {
    editor->dragging = editor->drafted = false;
    editor->shows_roof = editor->shows_roof && ACTIONS[action].keeps_roof_shown;
    ActionHandler run = handler_for(editor, action);
    if (run) {
        run(editor, reverse, &editor->notice);
    } else {
        error_set(
            &editor->notice, STATUS_BAD_INPUT, "%s",
            editor->addition ? "an addition can be slid, turned, raised, scaled or deleted"
            : editor->mapped.selected
                ? "a building of the map can be corrected, or deleted to make room for your own"
            : editor_has_selection(editor) ? "that is for additions and the buildings of a map"
                                           : "select a building first");
    }
}

void editor_set_look(Editor *editor, Look look) {
    editor->dragging = editor->drafted = false;
    if (editor_begin_draft(editor, &editor->notice)) {
        editor->shows_roof = true;
        editor->draft.look = look;
        editor_commit(editor, false, editor->storey, &editor->notice);
    }
}

bool editor_offers(const Editor *editor, Action action) {
    return editor->addition || editor->mapped.selected ? handler_for(editor, action) != NULL
                                                       : ACTIONS[action].run != NULL;
}

bool editor_can_act(const Editor *editor, Action action) {
    const History *history = &editor->history;
    if (action == ACTION_UNDO || action == ACTION_REDO) {
        return action == ACTION_UNDO ? history->done > 0 : history->done < history->edits.count;
    }
    return handler_for(editor, action) != NULL;
}
