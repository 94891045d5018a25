// How the selection follows the city, and how a draft becomes part of it.
#include "editor/editor.h"

#include "base/numbers.h"

Focus editor_focus(const Editor *editor) {
    return (Focus){editor_has_selection(editor), editor->building.x, editor->building.z,
                   editor->storey};
}

bool editor_select(Editor *editor, Focus focus, Error *error) {
    Entry *entry = &editor->building;
    Building building;
    editor->dragging = editor->drafted = editor->hovering = false;
    if (editor->tool == TOOL_PLACE) {
        editor->tool = TOOL_SELECT;
    }
    bool found = focus.selected && city_building_at(editor->city, focus.x, focus.z, &building);
    if (found && entry_of_building(entry, editor->city, &building) &&
        rooms_find(&editor->rooms, &entry->plan)) {
        editor->storey = clamp_int(focus.storey, 0, entry->plan.floors - 1);
        return true;
    }
    plan_free(&entry->plan);
    *entry = (Entry){.look = {.style = entry->look.style, .colour = entry->look.colour}};
    editor->storey = 0;
    return !found || fail_memory(error);
}

// Generated buildings that the old lot displaced would come back now that it has changed.
static bool keep_ground_clear(Editor *editor, CellRect lot, Error *error) {
    for (int z = lot.z; z < lot.z + lot.depth; z++) {
        for (int x = lot.x; x < lot.x + lot.width; x++) {
            Building found;
            if (!city_building_at(editor->city, x, z, &found)) {
                continue;
            }
            Entry removal = {.x = found.lot.x, .z = found.lot.z};
            if (!city_find_entry(editor->city, removal.x, removal.z) &&
                !history_store(&editor->history, editor->city, &removal, error)) {
                return false;
            }
            x = found.lot.x + found.lot.width - 1;
        }
    }
    return true;
}

static bool store_draft(Editor *editor, bool replacing, Error *error) {
    const Entry *old = &editor->building, *draft = &editor->draft;
    bool remains = draft->plan.floors > 0;
    bool same_corner = replacing && remains && draft->x == old->x && draft->z == old->z;
    if (replacing && !same_corner &&
        !history_drop(&editor->history, editor->city, old->x, old->z, error)) {
        return false;
    }
    return (!remains || history_store(&editor->history, editor->city, draft, error)) &&
           (!replacing || keep_ground_clear(editor, entry_rect(old), error));
}

static bool same_building(const Entry *a, const Entry *b) {
    return a->x == b->x && a->z == b->z && a->look.style == b->look.style &&
           a->look.colour == b->look.colour && plan_equal(&a->plan, &b->plan);
}

bool editor_commit(Editor *editor, bool beside, int storey, Error *error) {
    Entry *draft = &editor->draft;
    bool replacing = editor_has_selection(editor) && !beside;
    if (replacing && same_building(draft, &editor->building)) {
        return true;
    }
    if (!entry_trim(draft, error)) {
        return false;
    }
    Focus after = {draft->plan.floors > 0, draft->x, draft->z, storey};
    if (!replacing && !after.selected) {
        return true;
    }
    if (!store_draft(editor, replacing, error) ||
        !history_commit(&editor->history, editor_focus(editor), after, error)) {
        history_roll_back(&editor->history, editor->city);
        return false;
    }
    return editor_select(editor, after, error);
}
