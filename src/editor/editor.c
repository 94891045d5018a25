// The pointer: what it is over, and what pressing, dragging and releasing it do.
#include "editor/editor.h"

#include "base/numbers.h"

void editor_free(Editor *editor) {
    history_free(&editor->history);
    plan_free(&editor->building.plan);
    plan_free(&editor->draft.plan);
    rooms_free(&editor->rooms);
}

CellRect editor_grid(const Editor *editor) {
    return rect_grown(entry_rect(&editor->building), GRID_MARGIN);
}

static Ray pointer_ray(const Editor *editor, const Lens *lens) {
    Vec3 direction = lens_ray(lens, editor->pointer_x, lens->height - editor->pointer_y);
    return (Ray){lens->eye, vec3_unit(direction)};
}

bool editor_is_selected(const Editor *editor, const Building *building) {
    return editor_has_selection(editor) && building->lot.x == editor->building.x &&
           building->lot.z == editor->building.z;
}

bool editor_drafts_beside(const Editor *editor) {
    return editor->starts_building || editor->tool == TOOL_PLACE;
}

bool editor_in_the_way(const Editor *editor, const Building *building) {
    return editor_drafts_beside(editor) || !editor_is_selected(editor, building);
}

static int visible_storeys(void *context, const Building *building) {
    const Editor *editor = context;
    bool cut = editor->cut_neighbours || editor_is_selected(editor, building);
    return cut ? min_int(editor->storey + 1, building->lot.floors) : building->lot.floors;
}

static bool on_grid(const Editor *editor, Vec3 cell) {
    CellRect grid = editor_grid(editor);
    return editor_has_selection(editor) && cell.x >= grid.x && cell.x < grid.x + grid.width &&
           cell.z >= grid.z && cell.z < grid.z + grid.depth;
}

// Decides what a press here would begin: a stroke on the selected building, a new building on
// free ground, or the selection of another. Returns the storey under the pointer.
static int begin_stroke(Editor *editor, Ray ray) {
    Tool tool = editor->tool;
    Stroke *stroke = &editor->stroke;
    *stroke = (Stroke){.tool = tool, .storey = tool == TOOL_PLACE ? 0 : editor->storey};
    editor->hovering = editor->starts_building = false;
    editor->drafted = tool != TOOL_SELECT && stroke_begin(stroke, &editor->building, ray) &&
                      (tool == TOOL_PLACE || on_grid(editor, stroke->from));
    if (editor->drafted) {
        return editor->storey;
    }
    RayHit hit =
        city_raycast(editor->city, &(RayQuery){ray, POINTER_REACH_METRES, visible_storeys, editor});
    editor->hovering = hit.kind == HIT_BUILDING;
    editor->hovered = hit.building;
    if (!editor->hovering && tool != TOOL_PLACE) {
        bool draws = tool == TOOL_WALL || tool == TOOL_FLOOR || tool == TOOL_ROOM;
        *stroke = (Stroke){.tool = tool == TOOL_SELECT ? TOOL_ROOM : tool};
        editor->starts_building = editor->drafted =
            (draws || tool == TOOL_SELECT) && stroke_begin(stroke, &(Entry){0}, ray);
    }
    return hit.storey;
}

static bool check_site(const Editor *editor, Error *error) {
    const CityOptions *map = city_options(editor->city);
    CellRect lot = entry_rect(&editor->draft);
    if (lot.x < 0 || lot.z < 0 || lot.x + lot.width > map->width ||
        lot.z + lot.depth > map->depth) {
        return fail(error, STATUS_BAD_INPUT, "that is off the map");
    }
    for (size_t i = 0; i < city_entry_count(editor->city); i++) {
        const Building *other = city_entry_building(editor->city, i);
        if (other && editor_in_the_way(editor, other) &&
            rects_overlap(lot, entry_rect(city_entry(editor->city, i)))) {
            return fail(error, STATUS_BAD_INPUT, "that would overlap the building at %d,%d",
                        other->lot.x, other->lot.z);
        }
    }
    return true;
}

static bool make_draft(Editor *editor, Error *error) {
    Entry *draft = &editor->draft;
    Look look = editor->building.look;
    if (editor->starts_building) {
        plan_free(&draft->plan);
        *draft = (Entry){.look = {.style = look.style, .colour = look.colour}};
    } else if (!entry_copy(draft, &editor->building)) {
        return fail_memory(error);
    }
    editor->stroke.removing = editor->removing;
    return stroke_apply(&editor->stroke, draft, error) && check_site(editor, error);
}

void editor_aim(Editor *editor, const Lens *lens) {
    if (!lens) {
        editor->hovering = editor->drafted = false;
        return;
    }
    if (editor->dragging) {
        stroke_drag(&editor->stroke, pointer_ray(editor, lens));
        editor->drafted = true;
    } else {
        begin_stroke(editor, pointer_ray(editor, lens));
    }
    editor->objection = (Error){0};
    if (editor->drafted) {
        make_draft(editor, &editor->objection);
    }
}

static void press(Editor *editor, const Lens *lens) {
    int storey = begin_stroke(editor, pointer_ray(editor, lens));
    editor->dragging = editor->drafted;
    if (editor->hovering &&
        (editor->tool == TOOL_SELECT || !editor_is_selected(editor, &editor->hovered))) {
        Lot lot = editor->hovered.lot;
        editor_select(editor, (Focus){true, lot.x, lot.z, storey}, &editor->notice);
    }
}

static void release(Editor *editor, const Lens *lens) {
    editor_aim(editor, lens);
    editor->dragging = editor->drafted = false;
    if (editor->tool == TOOL_SELECT) { // on free ground: a click only takes up the room tool
        editor->tool = TOOL_ROOM;
        if (editor->draft.plan.width * editor->draft.plan.depth <= 1) {
            editor_select(editor, (Focus){0}, &editor->notice);
            return;
        }
    }
    if (editor->objection.status != STATUS_OK) {
        editor->notice = editor->objection;
        return;
    }
    editor_commit(editor, editor_drafts_beside(editor),
                  editor->starts_building ? 0 : editor->storey, &editor->notice);
}

bool editor_back_out(Editor *editor) {
    if (editor->dragging) {
        editor->dragging = false;
    } else if (editor->tool != TOOL_SELECT) {
        editor->tool = TOOL_SELECT;
    } else if (editor_has_selection(editor)) {
        editor_select(editor, (Focus){0}, NULL);
    } else {
        return false;
    }
    return true;
}

bool editor_input(Editor *editor, const Input *input, const Lens *lens) {
    editor->pointer_x = input->x;
    editor->pointer_y = input->y;
    editor->removing = input->control;
    if (input->key == BUTTON_LEFT && input->kind == INPUT_PRESS) {
        press(editor, lens);
        return true;
    }
    if (input->key == BUTTON_LEFT && input->kind == INPUT_RELEASE && editor->dragging) {
        release(editor, lens);
        return true;
    }
    return false;
}
