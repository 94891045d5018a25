// The panel that H shows. The editor's own keys are on its tool bar.
#include "app/viewer/panels.h"

#include "base/numbers.h"

typedef struct KeyLine {
    const char *keys; // NULL for a heading
    const char *text;
} KeyLine;

enum { LINES = 19, COLUMNS = 2, COLUMN_WIDTH = 352, KEYS_WIDTH = 104 };

static const KeyLine KEYS[COLUMNS][LINES] = {
    {
        {NULL, "Camera"},
        {"Drag", "Look around; L keeps the mouse"},
        {"W A S D", "Move; the arrows do too"},
        {"Q E", "Down and up; turn when orbiting"},
        {"Shift", "Faster; with a drag, slide the orbit"},
        {"Wheel", "Flying speed; zoom when orbiting"},
        {"F", "Walk, through doors and up stairs"},
        {"O", "Orbit"},
        {"T", "The tour and the other cameras"},
        {"K", "Record a keyframe; Shift drops it"},
        {"P", "Play the path"},
        {NULL, ""},
        {NULL, "City"},
        {"R", "Regenerate"},
        {"G", "Regenerate every frame"},
        {"Tab", "Edit; the right button orbits"},
        {"Ctrl+S", "Save the city"},
        {"F12", "Save a screenshot"},
        {"Esc", "Go back, or quit"},
    },
    {
        {NULL, "Drawing (Shift goes backwards)"},
        {"F1 or 1", "Merge level"},
        {"F2 or 2", "Batch mode"},
        {"F3 or 3", "Detail"},
        {"F4 or 4", "Culling"},
        {"F5 or 5", "Shading: lit, mask, batch, wire"},
        {"F6 or 6", "Quality"},
        {"F7", "Vsync"},
        {"X", "Freeze culling, to see it from outside"},
        {"[ ]", "Time of day"},
        {"PgUp PgDn", "Cutaway"},
        {NULL, ""},
        {NULL, "Display"},
        {"M", "Minimap"},
        {"I", "All panels"},
        {"H", "These keys"},
    },
};

void draw_help(Hud *hud) {
    Overlay *overlay = &hud->overlay;
    const double padding = 20, row = HUD_ROW + 2;
    Area area = {.width = COLUMNS * COLUMN_WIDTH + 2 * padding,
                 .height = (LINES - 1) * row + 2 * padding + 12};
    area.x = max_real(round((overlay->width - area.width) / 2), 0);
    area.y = max_real(round((overlay->height - area.height) / 2), 0);
    hud_panel(hud, area);
    overlay_rounded(overlay, area, 7, 0x10141CD0); // other panels must not show through
    for (int column = 0; column < COLUMNS; column++) {
        for (int i = 0; i < LINES && KEYS[column][i].text; i++) {
            KeyLine line = KEYS[column][i];
            Spot at = {area.x + padding + column * COLUMN_WIDTH, area.y + padding + 6 + i * row};
            if (line.keys) {
                hud_key(hud, at, ALIGN_LEFT, line.keys);
                at.x += KEYS_WIDTH;
            }
            overlay_text(overlay, at, ALIGN_LEFT, line.keys ? HUD_TEXT : HUD_ACCENT, line.text);
        }
    }
}
