// The selection, and how it follows the city.
#include "editor/editor.h"

#include "base/numbers.h"
#include "building/plan_floor.h"

void editor_free(Editor *editor) {
    history_free(&editor->history);
    plan_free(&editor->building.plan);
    plan_free(&editor->draft.plan);
    rooms_free(&editor->rooms);
}

Focus editor_focus(const Editor *editor) {
    return editor_has_selection(editor)
               ? (Focus){true, editor->building.x, editor->building.z, .storey = editor->storey}
           : editor->addition ? (Focus){true, .addition = editor->addition}
                              : editor->mapped;
}

bool editor_is_selected(const Editor *editor, const Building *building) {
    Focus focus = editor_focus(editor);
    return focus.selected && !focus.addition && building->lot.x == focus.x &&
           building->lot.z == focus.z;
}

bool editor_find(const Editor *editor, int x, int z, Building *building) {
    const Tile *tile = city_tile(editor->city, x / TILE_CELLS, z / TILE_CELLS);
    for (int i = 0; tile && i < tile->count; i++) {
        if (tile->buildings[i].lot.x == x && tile->buildings[i].lot.z == z &&
            !city_addition_of(editor->city, &tile->buildings[i])) {
            *building = tile->buildings[i];
            return true;
        }
    }
    return false;
}

bool editor_select(Editor *editor, Focus focus, Error *error) {
    Entry *entry = &editor->building;
    Building building;
    editor->dragging = editor->drafted = editor->hovering = false;
    if (editor->tool == TOOL_PLACE) {
        editor->tool = TOOL_SELECT;
    }
    editor->addition = focus.addition;
    bool found =
        focus.selected && !focus.addition && editor_find(editor, focus.x, focus.z, &building);
    editor->mapped = found && building.footprint ? focus : (Focus){0};
    bool planned = found && !building.footprint;
    if (planned && entry_of_building(entry, editor->city, &building) &&
        rooms_find(&editor->rooms, &entry->plan)) {
        bool nave = plan_nave_storeys(&entry->plan, &entry->look) > 1;
        for (size_t i = 1; nave && i < editor->rooms.list.count; i++) { // they are its air
            editor->rooms.list.items[i].reachable = editor->rooms.list.items[0].reachable;
        }
        editor->storey = clamp_int(focus.storey, 0, entry->plan.floors - 1);
        return true;
    }
    plan_free(&entry->plan);
    *entry = (Entry){.look = inherited_look(entry->look)};
    editor->storey = 0;
    editor->shows_roof = false;
    return !planned || fail_memory(error);
}

bool editor_back_out(Editor *editor) {
    if (editor->dragging) {
        editor->dragging = false;
    } else if (editor->tool != TOOL_SELECT) {
        editor->tool = TOOL_SELECT;
    } else if (editor_focus(editor).selected) {
        editor_select(editor, (Focus){0}, NULL);
    } else {
        return false;
    }
    return true;
}
