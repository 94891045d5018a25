// The editor's tools, and the panel of what can be done to the selected building.
#include "app/viewer/panels.h"

#include "app/viewer/controls.h"
#include "app/viewer/document.h"
#include "base/numbers.h"
#include "base/system/files.h"
#include "base/text.h"
#include "editor/actions.h"
#include "editor/correcting.h"

enum { TOOL_WIDTH = 68, ACTION_ROW = 22, ICON_STEP = 3 };
static const Rgba DANGER = 0xFF8A80FF;

// Polylines on a grid of 0 to 8, x then y downwards. A comma lifts the pen.
static const char *const ICONS[TOOL_PLACE] = {
    [TOOL_SELECT] = "20 27 45 58,45 75 20",
    [TOOL_ROOM] = "02 40 82 86 48 06 02 44 82,44 48",
    [TOOL_WALL] = "01 81 87 07 01,03 83,05 85,41 43,23 25,63 65,45 47",
    [TOOL_DOOR] = "28 20 60 68,08 88,54 55",
    [TOOL_WINDOW] = "10 70 77 17 10,40 47,13 73,08 88",
    [TOOL_MOVE] = "40 48,04 34,22 04 26,54 84,62 84 66",
    [TOOL_FLOOR] = "11 71 87 07 11,41 47,14 74",
    [TOOL_STAIRS] = "08 06 26 24 44 42 62 60 80 88 08",
    [TOOL_ERASE] = "05 50 83 38 28 06 05,23 56,38 88",
    [TOOL_TURN] = "08 88,08 51,78 76 64 53,55 53 73",
    [TOOL_SLIDE] = "40 48,04 84,31 40 51,37 48 57,13 04 15,73 84 75",
};

static void draw_icon(Overlay *overlay, Spot corner, const char *points, Rgba colour) {
    Spot from = {0};
    for (const char *point = points; *point; point += point[2] ? 3 : 2) {
        Spot to = {corner.x + (point[0] - '0') * ICON_STEP + 0.5,
                   corner.y + (point[1] - '0') * ICON_STEP + 0.5};
        if (point != points && point[-1] != ',') {
            overlay_line(overlay, from, to, 1.4, colour);
        }
        from = to;
    }
}

static void draw_tools(Viewer *viewer, const char **hint) {
    Hud *hud = &viewer->hud;
    Overlay *overlay = &hud->overlay;
    double each = floor(min_real(TOOL_WIDTH, (overlay->width - 12) / TOOL_PLACE));
    Area bar = {round((overlay->width - TOOL_PLACE * each) / 2) - 5,
                overlay->height - HUD_MARGIN - TOOLBAR_HEIGHT, TOOL_PLACE * each + 10,
                TOOLBAR_HEIGHT};
    hud_panel(hud, bar);
    for (const Control *tool = CONTROLS; tool < CONTROLS + CONTROL_COUNT; tool++) {
        if (tool->section != SECTION_TOOLS) {
            continue;
        }
        Area area = {bar.x + 5 + tool->which * each, bar.y + 5, each, TOOLBAR_HEIGHT - 10};
        bool chosen = (int)viewer->editor.tool == tool->which;
        if (hud_button(hud, control_button(tool, area), chosen) || (chosen && !*hint)) {
            *hint = tool->hint;
        }
        double middle = round(area.x + each / 2);
        draw_icon(overlay, (Spot){middle - 4 * ICON_STEP, area.y + 8}, ICONS[tool->which],
                  HUD_TEXT);
        overlay_text(overlay, (Spot){middle + 1, area.y + 45}, ALIGN_CENTRE, HUD_TEXT, tool->name);
        overlay_text(overlay, (Spot){area.x + 6, area.y + 11}, ALIGN_LEFT,
                     chosen ? HUD_TEXT : HUD_DIM, control_keys(tool, &viewer->keymap).text);
    }
}

static void describe_building(Viewer *viewer, Spot at) {
    Hud *hud = &viewer->hud;
    const Editor *editor = &viewer->editor;
    const Entry *building = &editor->building;
    const Plan *plan = &building->plan;
    Spot right = {at.x + SIDE_PANEL_WIDTH - 2 * HUD_PADDING, at.y};
    if (editor->addition) {
        const char *name =
            base_name(city_addition(editor->city, editor->addition - 1)->scheme->path);
        overlay_text(&hud->overlay, at, ALIGN_LEFT, HUD_TEXT,
                     hud_fit(hud, name, right.x - at.x).text);
        hud_print(hud, (Spot){at.x, at.y + HUD_ROW}, ALIGN_LEFT, HUD_DIM,
                  "Drag it with Slide or Turn");
        return;
    }
    if (editor->mapped.selected) {
        int storeys = selected_form(editor).storeys;
        overlay_text(&hud->overlay, at, ALIGN_LEFT, HUD_TEXT, "A building of the map");
        hud_print(hud, (Spot){at.x, at.y + HUD_ROW}, ALIGN_LEFT, HUD_DIM,
                  "%d storey%s; correct or delete it", storeys, PLURAL(storeys));
        return;
    }
    if (!editor_has_selection(editor)) {
        overlay_text(&hud->overlay, at, ALIGN_LEFT, HUD_TEXT, "No building is selected");
        hud_print(hud, (Spot){at.x, at.y + HUD_ROW}, ALIGN_LEFT, HUD_DIM,
                  "Right drag circles, the wheel zooms");
        return;
    }
    hud_print(hud, at, ALIGN_LEFT, HUD_TEXT, "Building %d,%d", building->x, building->z);
    hud_print(hud, right, ALIGN_RIGHT, HUD_DIM, "%d × %d × %d", plan->width, plan->depth,
              plan->floors);
    at.y += HUD_ROW;
    int count = 0, lowest = 0;
    for (size_t i = editor->rooms.list.count; i-- > 0;) {
        const Room *room = &editor->rooms.list.items[i];
        count += !room->reachable;
        lowest = room->reachable ? lowest : room->storey;
    }
    if (count == 0) {
        overlay_text(&hud->overlay, at, ALIGN_LEFT, HUD_DIM, "Every room can be reached");
    } else {
        hud_print(hud, at, ALIGN_LEFT, DANGER, "%d room%s cut off, from storey %d", count,
                  PLURAL(count), lowest);
    }
}

// Of a pair of keys, the left one steps back.
static void draw_action(Viewer *viewer, const Control *control, Area area, const char **hint) {
    Hud *hud = &viewer->hud;
    bool placing = control->section == SECTION_BUILDING && control->which == ACTION_DUPLICATE &&
                   viewer->editor.tool == TOOL_PLACE;
    if (hud_button(hud, control_button(control, area), placing) || (placing && !*hint)) {
        *hint = control->hint;
    }
    Rgba colour = !control_is_ready(control, viewer)                          ? HUD_DISABLED
                  : control->run == document_save && document_unsaved(viewer) ? HUD_WARNING
                                                                              : HUD_TEXT;
    Spot at = {area.x + 6, area.y + floor(area.height / 2)};
    overlay_text(&hud->overlay, at, ALIGN_LEFT, colour, control->name);
    at.x = area.x + area.width - 6;
    double keys = hud_key(hud, at, ALIGN_RIGHT, control_keys(control, &viewer->keymap).text);
    if (control->back_key.key) {
        Button back = control_button(control, (Area){at.x - keys, area.y, keys / 2, area.height});
        back.backwards = true;
        hud_button(hud, back, false);
    }
    if (control->read) {
        overlay_text(&hud->overlay, (Spot){at.x - keys - 6, at.y}, ALIGN_RIGHT, HUD_ACCENT,
                     control->read(viewer, control->which).text);
    }
}

static bool is_on_panel(const Viewer *viewer, const Control *control) {
    return control->on_panel && (control->section != SECTION_BUILDING ||
                                 editor_offers(&viewer->editor, (Action)control->which));
}

static void draw_actions(Viewer *viewer, double top, const char **hint) {
    Hud *hud = &viewer->hud;
    double heading = 2 * HUD_ROW + 16, rows = 0;
    for (int i = 0; i < CONTROL_COUNT; i++) {
        rows += is_on_panel(viewer, &CONTROLS[i]);
    }
    double room = hud->overlay.height - 2 * HUD_MARGIN - TOOLBAR_HEIGHT - top - heading;
    double each = floor(clamp_real(room / rows, 17, ACTION_ROW));
    hud_panel(hud, (Area){HUD_MARGIN, top, SIDE_PANEL_WIDTH, heading + rows * each + 6});
    describe_building(viewer, (Spot){HUD_MARGIN + HUD_PADDING, top + 17});
    Area row = {HUD_MARGIN + 6, top + heading, SIDE_PANEL_WIDTH - 12, each};
    overlay_rect(&hud->overlay, (Area){row.x + 6, row.y - 4, row.width - 12, 1}, HUD_FAINT);
    for (int section = SECTION_COUNT - 1; section >= 0; section--) {
        for (const Control *control = CONTROLS; control < CONTROLS + CONTROL_COUNT; control++) {
            if (is_on_panel(viewer, control) && (int)control->section == section) {
                draw_action(viewer, control, row, hint);
                row.y += each;
            }
        }
    }
}

const char *draw_toolbar(Viewer *viewer, double top) {
    const char *hint = NULL;
    draw_actions(viewer, top, &hint);
    draw_tools(viewer, &hint);
    return hint ? hint : "";
}
