#include "editor/pointer.h"

#include "base/numbers.h"
#include "editor/arranging.h"
#include "editor/commit.h"

static Ray pointer_ray(const Editor *editor, const Lens *lens, BuildingGrid grid) {
    Lens turned = lens_on_grid(lens, grid);
    Vec3 direction = lens_ray(&turned, editor->pointer_x, lens->height - editor->pointer_y);
    return (Ray){turned.eye, vec3_unit(direction)};
}

static int visible_storeys(void *context, const Building *building) {
    const Editor *editor = context;
    bool cut = editor->cut_neighbours ||
               (editor_has_selection(editor) && editor_is_selected(editor, building));
    return cut ? min_int(editor->storey + 1, building->lot.floors) : building->lot.floors;
}

static bool near_selection(const Editor *editor, Vec3 cell) {
    CellRect area = drawing_area(&editor->building);
    return editor_has_selection(editor) && cell.x >= area.x && cell.x < area.x + area.width &&
           cell.z >= area.z && cell.z < area.z + area.depth;
}

typedef struct GridSearch {
    const City *city;
    BuildingGrid grid;
} GridSearch;

static bool take_stored_grid(void *context, const Building *building) {
    GridSearch *search = context;
    if (building->footprint || !city_find_entry(search->city, building->lot.x, building->lot.z)) {
        return true;
    }
    search->grid = grid_of_building(building);
    return false;
}

// Within a cell of a stored building's lot, a new one lines up with it.
static BuildingGrid grid_for_new_building(const Editor *editor, const RayHit *hit) {
    GridSearch search = {editor->city, {.angle = editor->ground_angle}};
    if (hit->kind == HIT_GROUND) {
        city_visit_area(editor->city,
                        rect_around((PointXZ){hit->point.x, hit->point.z}, CELL_METRES),
                        take_stored_grid, &search);
        search.grid.base =
            terrain_height(city_terrain(editor->city), (PointXZ){hit->point.x, hit->point.z});
    }
    return search.grid;
}

// Decides what a press here would begin: a stroke on the selected building, a new building on
// free ground, or the selection of another. Returns the storey under the pointer.
static int begin_stroke(Editor *editor, const Lens *lens) {
    Tool tool = editor->tool;
    Stroke *stroke = &editor->stroke;
    *stroke = (Stroke){.tool = tool, .storey = tool == TOOL_PLACE ? 0 : editor->storey};
    editor->grid = editor_grid(editor);
    editor->hovering = editor->starts_building = false;
    editor->hovered_addition = 0;
    editor->drafted =
        tool != TOOL_SELECT &&
        stroke_begin(stroke, &editor->building, pointer_ray(editor, lens, editor->grid)) &&
        (tool == TOOL_PLACE || near_selection(editor, stroke->from));
    if (editor->drafted) {
        return editor->storey;
    }
    Ray ray = pointer_ray(editor, lens, (BuildingGrid){0});
    RayHit hit =
        city_raycast(editor->city, &(RayQuery){ray, POINTER_REACH_METRES, visible_storeys, editor});
    if (hit.addition) {
        editor->hovered_addition = hit.addition;
        stroke->from = stroke->to = vec3_scale(hit.point, 1.0 / CELL_METRES);
        stroke->level = hit.point.y;
        editor->grid = (BuildingGrid){0};
        return 0;
    }
    editor->hovering = hit.kind == HIT_BUILDING;
    editor->hovered = hit.building;
    bool draws =
        tool == TOOL_SELECT || tool == TOOL_WALL || tool == TOOL_FLOOR || tool == TOOL_ROOM;
    if (!editor->hovering && draws) {
        *stroke = (Stroke){.tool = tool == TOOL_SELECT ? TOOL_ROOM : tool};
        editor->grid = grid_for_new_building(editor, &hit);
        editor->starts_building = editor->drafted =
            stroke_begin(stroke, &(Entry){0}, pointer_ray(editor, lens, editor->grid));
    }
    return hit.storey;
}

static bool make_draft(Editor *editor, Error *error) {
    Entry *draft = &editor->draft;
    if (editor->starts_building) {
        plan_free(&draft->plan);
        *draft = (Entry){.shift = editor->grid.shift,
                         .angle = editor->grid.angle,
                         .look = inherited_look(editor->building.look)};
    } else if (!editor_begin_draft(editor, error)) {
        return false;
    }
    editor->stroke.removing = editor->removing;
    return stroke_apply(&editor->stroke, draft, error) && editor_check_site(editor, error);
}

void editor_aim(Editor *editor, const Lens *lens) {
    if (!lens) {
        editor->hovering = editor->drafted = false;
        editor->hovered_addition = 0;
        return;
    }
    if (editor->dragging) {
        stroke_drag(&editor->stroke, pointer_ray(editor, lens, editor->grid));
        editor->drafted = !editor_arranges(editor);
    } else {
        begin_stroke(editor, lens);
    }
    editor->objection = (Error){0};
    if (editor->drafted) {
        make_draft(editor, &editor->objection);
    } else if (editor_arranges(editor)) {
        draft_stance(editor, &editor->objection);
    }
}

static void press(Editor *editor, const Lens *lens) {
    int storey = begin_stroke(editor, lens);
    if (editor->hovered_addition) {
        editor_select(editor, (Focus){true, .addition = editor->hovered_addition}, &editor->notice);
        editor->dragging = editor->tool == TOOL_TURN || editor->tool == TOOL_SLIDE;
        editor->stance = city_addition(editor->city, editor->addition - 1)->stance;
        return;
    }
    editor->dragging = editor->drafted;
    editor->shows_roof =
        editor->shows_roof && editor->dragging && tool_moves_building(editor->tool);
    if (editor->hovering &&
        (editor->tool == TOOL_SELECT || !editor_is_selected(editor, &editor->hovered))) {
        Lot lot = editor->hovered.lot;
        editor_select(editor, (Focus){true, lot.x, lot.z, .storey = storey}, &editor->notice);
    }
}

static void release(Editor *editor, const Lens *lens) {
    editor_aim(editor, lens);
    bool arranges = editor_arranges(editor);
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
    } else if (arranges) {
        commit_stance(editor, &editor->notice);
    } else {
        editor_commit(editor, editor_drafts_beside(editor),
                      editor->starts_building ? 0 : editor->storey, &editor->notice);
    }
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
