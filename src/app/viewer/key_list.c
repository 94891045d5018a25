// The panel of the keys that work now. The editor's own are on its tool bar and side panel.
#include "app/viewer/panels.h"

#include "app/viewer/controls.h"
#include "base/numbers.h"

enum { COLUMN_WIDTH = 268, KEYS_WIDTH = 100, BORDER = 18, ROW = HUD_ROW + 1 };

static bool is_listed(const Control *control, const Viewer *viewer) {
    return control_in_scope(control, viewer) && !control_lacks_a_city(control, viewer) &&
           control->section < SECTION_TOOLS && control_keys(control, &viewer->keymap).text[0];
}

// With its heading and a gap after it; 0 if it has no keys.
static int section_rows(const Viewer *viewer, int section) {
    int rows = 0;
    for (const Control *control = CONTROLS; control < CONTROLS + CONTROL_COUNT; control++) {
        rows += (int)control->section == section && is_listed(control, viewer);
    }
    return rows > 0 ? rows + 2 : 0;
}

// Sections stay whole. Returns how many columns they take, and where each begins.
static int lay_out(const Viewer *viewer, int rows, Spot starts[SECTION_COUNT]) {
    int column = 0, row = 0;
    for (int section = 0; section < SECTION_COUNT; section++) {
        int needed = section_rows(viewer, section);
        if (row > 0 && row + needed > rows + 1) {
            column++;
            row = 0;
        }
        starts[section] = (Spot){column * COLUMN_WIDTH, row * ROW};
        row += needed;
    }
    return column + 1;
}

static void draw_section(Viewer *viewer, int section, Spot at) {
    Hud *hud = &viewer->hud;
    overlay_text(&hud->overlay, at, ALIGN_LEFT, HUD_ACCENT, SECTION_NAMES[section]);
    for (const Control *control = CONTROLS; control < CONTROLS + CONTROL_COUNT; control++) {
        if ((int)control->section == section && is_listed(control, viewer)) {
            at.y += ROW;
            hud_key(hud, at, ALIGN_LEFT, control_keys(control, &viewer->keymap).text);
            overlay_text(&hud->overlay, (Spot){at.x + KEYS_WIDTH, at.y}, ALIGN_LEFT, HUD_TEXT,
                         control->name);
        }
    }
}

void draw_key_list(Viewer *viewer) {
    Hud *hud = &viewer->hud;
    int room = clamp_int((int)(hud->overlay.width - BORDER) / COLUMN_WIDTH, 1, 3), rows = 0,
        columns;
    for (int section = 0; section < SECTION_COUNT; section++) {
        rows = max_int(rows, section_rows(viewer, section) - 1);
    }
    Spot starts[SECTION_COUNT];
    while ((columns = lay_out(viewer, rows, starts)) > room) {
        rows++;
    }
    Area area = hud_centred_panel(hud, columns * COLUMN_WIDTH + BORDER, rows * ROW + BORDER + 4);
    for (int section = 0; section < SECTION_COUNT; section++) {
        if (section_rows(viewer, section) > 0) {
            draw_section(viewer, section,
                         (Spot){area.x + BORDER + starts[section].x,
                                area.y + BORDER + 2 + starts[section].y});
        }
    }
}
