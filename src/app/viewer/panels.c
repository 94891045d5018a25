#include "app/viewer/panels.h"

#include "app/viewer/controls.h"
#include "app/viewer/dialogs.h"
#include "app/viewer/map_panels.h"
#include "app/viewer/timeline.h"
#include "base/numbers.h"
#include "editor/pointer.h"
#include "map/map_city.h"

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
    Lens lens = lens_from(&viewer->frozen_camera, viewer->settings.width, viewer->settings.height);
    overlay_world_frustum(&viewer->hud.overlay, &lens, reach, HUD_WARNING);
}

static Fitted next_thing_to_do(const Viewer *viewer) {
    Fitted advice;
    const CameraRig *rig = &viewer->rig;
    KeyName moves = control_keys(&(Control){.places = "WASD"}, &viewer->keymap);
    if (viewer->frozen) {
        snprintf(advice.text, sizeof advice.text, "Culling is frozen; %s thaws it",
                 viewer_key(viewer, 'X').text);
    } else if (viewer->regen.kind != REGEN_OFF) {
        snprintf(advice.text, sizeof advice.text, "Regenerating; %s stops",
                 viewer_key(viewer, 'G').text);
    } else if (rig->mode == RIG_WALK && visit_is_in_lift(&rig->walker.visit, rig->walker.feet)) {
        const StoreyVisit *visit = &rig->walker.visit;
        snprintf(advice.text, sizeof advice.text, "Lift at storey %d of %d; %s goes up, %s down",
                 visit->storey.floor.storey, visit->interior->storeys - 1,
                 control_keys(&(Control){.places = "E"}, &viewer->keymap).text,
                 control_keys(&(Control){.places = "Q"}, &viewer->keymap).text);
    } else if (rig->mouse_look) {
        snprintf(advice.text, sizeof advice.text, "%s frees the mouse",
                 viewer_key(viewer, 'L').text);
    } else {
        snprintf(advice.text, sizeof advice.text,
                 rig->mode == RIG_MOTION ? "%s or a drag takes over" : "Drag to look, %s to move",
                 moves.text);
    }
    return advice;
}

static void draw_status(Viewer *viewer) {
    static const char *const DOING[] = {
        [RIG_FLY] = "Flying", [RIG_WALK] = "Walking", [RIG_ORBIT] = "Orbiting"};
    const CameraRig *rig = &viewer->rig;
    bool playing = rig->mode == RIG_MOTION;
    char text[300];
    snprintf(text, sizeof text, "%s%s  |  %s  |  %s lists the keys",
             playing ? "Camera: " : DOING[rig->mode], playing ? MOTION_NAMES[rig->motion.kind] : "",
             next_thing_to_do(viewer).text, viewer_key(viewer, 'H').text);
    hud_banner(&viewer->hud, viewer->hud.overlay.height - HUD_MARGIN - 14, HUD_DIM, text);
}

static void draw_menu_button(Viewer *viewer, double left) {
    Hud *hud = &viewer->hud;
    bool backwards;
    const Control *menu = control_for(viewer, (Shortcut){.key = MENU_KEY}, &backwards);
    Area area = {left, HUD_MARGIN, 88, 28};
    hud_panel(hud, area);
    hud_button(hud, control_button(menu, area), false);
    overlay_text(&hud->overlay, (Spot){area.x + 10, area.y + 14}, ALIGN_LEFT, HUD_TEXT, menu->name);
    hud_key(hud, (Spot){area.x + area.width - 7, area.y + 14}, ALIGN_RIGHT,
            control_keys(menu, &viewer->keymap).text);
}

// Returns where they end.
static double draw_figures(Viewer *viewer) {
    const Hud *hud = &viewer->hud;
    Area area = {HUD_MARGIN, HUD_MARGIN, SIDE_PANEL_WIDTH, 0};
    if (hud->panels == PANELS_COUNTER) {
        area = draw_counter(viewer);
    } else {
        bool compact = hud->panels == PANELS_GRAPH || viewer->editing || hud->overlay.height < 480;
        area.height = draw_statistics(viewer, compact) - area.y;
    }
    draw_menu_button(viewer, area.x + area.width + 8);
    return area.y + area.height;
}

// Where there is no room for both, the swatches take the minimap's place.
static void draw_right_side(Viewer *viewer) {
    enum { MINIMAP_ROOM = 260 };
    const Hud *hud = &viewer->hud;
    bool wide = hud->overlay.width >= 570;
    bool swatches = wide && viewer->editing && editor_has_selection(&viewer->editor);
    double room = hud->overlay.height - TOOLBAR_HEIGHT - 2 * HUD_MARGIN - swatches_height();
    bool minimap = wide && hud->minimap_shown && !city_scene(viewer->city) &&
                   !(swatches && room < MINIMAP_ROOM);
    double top = minimap ? draw_minimap(viewer) + 6 : HUD_MARGIN + (wide ? 0 : 34);
    draw_credit(viewer, top);
    if (swatches) {
        draw_swatches(viewer, top + (city_credit(viewer->city) ? HUD_ROW + 6 : 0));
    }
}

// Returns how far down the picture is free of banners.
static double draw_instruments(Viewer *viewer) {
    Hud *hud = &viewer->hud;
    double height = hud->overlay.height;
    if (viewer->frozen) {
        draw_frozen_view(viewer);
    }
    if (viewer->path_shown && !rig_plays_path(&viewer->rig)) {
        draw_path(viewer);
    }
    double below = draw_figures(viewer);
    draw_right_side(viewer);
    if (!viewer->editing) {
        draw_status(viewer);
        return timeline_draw(viewer, height - HUD_MARGIN - 34);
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
    bool shown = hud->panels != PANELS_NONE;
    double bottom = shown ? draw_instruments(viewer) : hud->overlay.height - HUD_MARGIN;
    if (shown) {
        draw_pointed_building(viewer);
    } else {
        draw_credit(viewer, HUD_MARGIN);
    }
    if (hud->help_shown) {
        draw_key_list(viewer);
    }
    if (viewer->document.question) {
        question_draw(viewer);
    } else if (viewer->dialog) {
        DIALOGS[viewer->dialog].draw(viewer);
    } else if (hud->menu.shown) {
        menu_draw(viewer);
    }
    if (hud->notice_seconds > 0) {
        hud_banner(hud, bottom - 14, hud->notice_is_bad ? HUD_WARNING : HUD_TEXT, hud->notice);
    }
    return !hud->overlay.out_of_memory;
}
