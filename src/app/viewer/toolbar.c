// The editor's tools, and the panel of what can be done to the selected building.
#include "app/viewer/panels.h"

#include "app/viewer/document.h"
#include "base/numbers.h"
#include "editor/actions.h"

enum { TOOL_WIDTH = 68, ACTION_ROW = 22, ICON_STEP = 3 };
static const Rgba DISABLED = 0x5E6879FF, DANGER = 0xFF8A80FF;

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

static void draw_tools(Hud *hud, const Editor *editor, const char **hint) {
    Overlay *overlay = &hud->overlay;
    double each = floor(min_real(TOOL_WIDTH, (overlay->width - 12) / TOOL_PLACE));
    Area bar = {round((overlay->width - TOOL_PLACE * each) / 2) - 5,
                overlay->height - HUD_MARGIN - TOOLBAR_HEIGHT, TOOL_PLACE * each + 10,
                TOOLBAR_HEIGHT};
    hud_panel(hud, bar);
    for (int tool = 0; tool < TOOL_PLACE; tool++) {
        Area area = {bar.x + 5 + tool * each, bar.y + 5, each, TOOLBAR_HEIGHT - 10};
        bool chosen = (int)editor->tool == tool;
        if (hud_button(hud, (Button){area, TOOLS[tool].key, false}, chosen)) {
            *hint = TOOLS[tool].hint;
        }
        double middle = round(area.x + each / 2);
        draw_icon(overlay, (Spot){middle - 4 * ICON_STEP, area.y + 8}, ICONS[tool], HUD_TEXT);
        overlay_text(overlay, (Spot){middle + 1, area.y + 45}, ALIGN_CENTRE, HUD_TEXT,
                     TOOLS[tool].name);
        overlay_text(overlay, (Spot){area.x + 6, area.y + 11}, ALIGN_LEFT,
                     chosen ? HUD_TEXT : HUD_DIM, TOOLS[tool].keys);
    }
}

static void describe_building(Hud *hud, const Editor *editor, Spot at) {
    const Entry *building = &editor->building;
    const Plan *plan = &building->plan;
    Spot right = {at.x + SIDE_PANEL_WIDTH - 2 * HUD_PADDING, at.y};
    if (!editor_has_selection(editor)) {
        overlay_text(&hud->overlay, at, ALIGN_LEFT, HUD_TEXT, "No building is selected");
        hud_print(hud, (Spot){at.x, at.y + HUD_ROW}, ALIGN_LEFT, HUD_DIM,
                  "Right button turns, wheel zooms,");
        hud_print(hud, (Spot){at.x, at.y + 2 * HUD_ROW}, ALIGN_LEFT, HUD_DIM,
                  "WASD slides the view");
        return;
    }
    hud_print(hud, at, ALIGN_LEFT, HUD_TEXT, "Building %d,%d", building->x, building->z);
    hud_print(hud, right, ALIGN_RIGHT, HUD_DIM, "%d x %d x %d", plan->width, plan->depth,
              plan->floors);
    at.y = right.y += HUD_ROW;
    hud_print(hud, at, ALIGN_LEFT, HUD_ACCENT, editor->storey ? "Storey %d" : "Ground floor",
              editor->storey);
    hud_print(hud, right, ALIGN_RIGHT, HUD_DIM, "%s, %s", STYLES[building->look.style].name,
              COLOURS[building->look.colour].name);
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
                  count == 1 ? "" : "s", lowest);
    }
}

static void draw_action(Hud *hud, const Shortcut *shortcut, Area area, Rgba colour, bool chosen,
                        const char **hint) {
    if (hud_button(hud, (Button){area, shortcut->key, shortcut->control}, chosen)) {
        *hint = shortcut->hint;
    }
    Spot at = {area.x + 6, area.y + floor(area.height / 2)};
    overlay_text(&hud->overlay, at, ALIGN_LEFT, colour, shortcut->name);
    hud_key(hud, (Spot){area.x + area.width - 6, at.y}, ALIGN_RIGHT, shortcut->keys);
}

static void draw_actions(Viewer *viewer, double top, const char **hint) {
    static const Shortcut SAVE = {'S', true, "Ctrl+S", "Save", "Write the city file"};
    static const Shortcut LEAVE = {KEY_TAB, false, "Tab", "Done", "Leave the editor"};
    Hud *hud = &viewer->hud;
    const Editor *editor = &viewer->editor;
    double heading = 3 * HUD_ROW + 16, rows = ACTION_COUNT + 2;
    double room = hud->overlay.height - 2 * HUD_MARGIN - TOOLBAR_HEIGHT - top - heading;
    double each = floor(clamp_real(room / rows, 17, ACTION_ROW));
    hud_panel(hud, (Area){HUD_MARGIN, top, SIDE_PANEL_WIDTH, heading + rows * each + 6});
    describe_building(hud, editor, (Spot){HUD_MARGIN + HUD_PADDING, top + 17});
    Area row = {HUD_MARGIN + 6, top + heading, SIDE_PANEL_WIDTH - 12, each};
    overlay_rect(&hud->overlay, (Area){row.x + 6, row.y - 4, row.width - 12, 1}, HUD_FAINT);
    for (const Action *action = ACTIONS; action < ACTIONS + ACTION_COUNT; action++) {
        draw_action(hud, &action->shortcut, row,
                    action_available(action, editor) ? HUD_TEXT : DISABLED,
                    action_active(action, editor), hint);
        row.y += each;
    }
    draw_action(hud, &SAVE, row, document_unsaved(viewer) ? HUD_WARNING : HUD_TEXT, false, hint);
    row.y += each;
    draw_action(hud, &LEAVE, row, HUD_TEXT, false, hint);
}

const char *draw_toolbar(Viewer *viewer, double top) {
    const char *hint = TOOLS[viewer->editor.tool].hint;
    draw_actions(viewer, top, &hint);
    draw_tools(&viewer->hud, &viewer->editor, &hint);
    return hint;
}
