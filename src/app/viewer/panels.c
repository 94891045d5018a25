#include "app/viewer/panels.h"

#include "app/viewer/document.h"
#include "base/numbers.h"
#include "editor/marks.h"

#include <stdio.h>

// The room that the panels need, in points.
static const double NEEDED_WIDTH = 760, NEEDED_HEIGHT = 560;

// The screen's own scale, more on a very large picture, and less where the panels would not fit.
static double hud_scale(const DrawSettings *settings, double screen_scale) {
    double wanted = max_real(screen_scale, floor(settings->height / 1000.0));
    double fitting = min_real(settings->width / NEEDED_WIDTH, settings->height / NEEDED_HEIGHT);
    return max_real(floor(min_real(wanted, fitting) * 4) / 4, 1);
}

static void draw_frozen_view(Viewer *viewer) {
    const double reach = 400;
    Overlay *overlay = &viewer->hud.overlay;
    Lens lens = lens_from(&viewer->frozen_camera, viewer->settings.width, viewer->settings.height);
    Vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        Vec3 ray = lens_ray(&lens, i == 1 || i == 2 ? lens.width : 0, i >= 2 ? lens.height : 0);
        corners[i] = vec3_add(lens.eye, vec3_scale(ray, reach));
    }
    for (int i = 0; i < 4; i++) {
        overlay_world_line(overlay, lens.eye, corners[i], 1.5, HUD_WARNING);
        overlay_world_line(overlay, corners[i], corners[(i + 1) % 4], 1.5, HUD_WARNING);
    }
}

static void draw_status(Viewer *viewer) {
    static const char *const DOING[] = {
        [RIG_FLY] = "Flying", [RIG_WALK] = "Walking", [RIG_ORBIT] = "Orbiting"};
    const CameraRig *rig = &viewer->rig;
    bool playing = rig->mode == RIG_MOTION;
    char text[200];
    snprintf(text, sizeof text, "%s%s  |  %s  |  H lists the keys",
             playing ? "Camera: " : DOING[rig->mode], playing ? MOTION_NAMES[rig->motion.kind] : "",
             viewer->frozen                    ? "Culling is frozen; X thaws it"
             : viewer->regen.kind != REGEN_OFF ? "Regenerating; G stops"
             : playing                         ? "WASD or a drag takes over"
             : rig->mouse_look                 ? "L frees the mouse"
                                               : "Drag to look, WASD to move");
    hud_banner(&viewer->hud, viewer->hud.overlay.height - HUD_MARGIN - 14, HUD_DIM, text);
}

static void draw_question(Viewer *viewer) {
    static const struct {
        int key;
        const char *name, *label;
    } ANSWERS[] = {
        {KEY_ENTER, "Enter", "Save"}, {'N', "N", "Don't save"}, {KEY_ESCAPE, "Esc", "Cancel"}};
    Hud *hud = &viewer->hud;
    Overlay *overlay = &hud->overlay;
    bool quitting = viewer->pending == PENDING_QUIT;
    Area area = {round(overlay->width / 2) - 216, round(overlay->height / 2) - 62, 432, 124};
    overlay_rect(overlay, (Area){0, 0, overlay->width, overlay->height}, 0x00000070);
    hud->button_count = 0;
    hud_panel(hud, area);
    Spot at = {area.x + area.width / 2, area.y + 26};
    hud_print(hud, at, ALIGN_CENTRE, HUD_TEXT, "Save your edits before %s?",
              quitting ? "quitting" : "regenerating");
    overlay_text(overlay, (Spot){at.x, at.y + 24}, ALIGN_CENTRE, HUD_DIM,
                 quitting ? "Otherwise they are lost."
                          : "Your buildings stay, but the city around them changes.");
    for (size_t i = 0; i < COUNT_OF(ANSWERS); i++) {
        Area button = {area.x + 16 + (double)i * 136, area.y + 76, 128, 32};
        overlay_rounded(overlay, button, 5, HUD_FAINT);
        hud_button(hud, (Button){button, ANSWERS[i].key, false}, i == 0);
        overlay_text(overlay, (Spot){button.x + 12, button.y + 16}, ALIGN_LEFT, HUD_TEXT,
                     ANSWERS[i].label);
        hud_key(hud, (Spot){button.x + 120, button.y + 16}, ALIGN_RIGHT, ANSWERS[i].name);
    }
}

// Returns how far down the picture is free of banners.
static double draw_instruments(Viewer *viewer) {
    Hud *hud = &viewer->hud;
    double width = hud->overlay.width, height = hud->overlay.height;
    if (viewer->frozen) {
        draw_frozen_view(viewer);
    }
    double below = draw_statistics(viewer, viewer->editing || height < 480);
    if (!hud->map_hidden && width >= 560) {
        draw_minimap(viewer);
    }
    if (!viewer->editing) {
        draw_status(viewer);
        return height - HUD_MARGIN - 34;
    }
    const char *hint = draw_toolbar(viewer, below + 8);
    double y = height - HUD_MARGIN - TOOLBAR_HEIGHT - 20;
    hud_banner(hud, y, HUD_DIM, hint);
    return y - 20;
}

bool draw_panels(Viewer *viewer, double screen_scale) {
    Hud *hud = &viewer->hud;
    Lens lens = viewer_lens(viewer);
    if (!overlay_begin(&hud->overlay, &lens, hud_scale(&viewer->settings, screen_scale))) {
        return false;
    }
    hud->button_count = 0;
    if (viewer->editing) {
        editor_draw_marks(&viewer->editor, &hud->overlay);
    }
    double bottom = hud->hidden ? hud->overlay.height - HUD_MARGIN : draw_instruments(viewer);
    if (hud->help_shown) {
        draw_help(hud);
    }
    if (viewer->pending) {
        draw_question(viewer);
    }
    if (hud->notice_seconds > 0) {
        hud_banner(hud, bottom - 14, hud->notice_is_bad ? HUD_WARNING : HUD_TEXT, hud->notice);
    }
    return !hud->overlay.out_of_memory;
}
