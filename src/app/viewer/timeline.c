#include "app/viewer/timeline.h"

#include "app/viewer/keyframes.h"
#include "base/numbers.h"

enum { WIDTH = 680, HEIGHT = 34, BUTTON_WIDTH = 34, CLOCK_WIDTH = 116, INSET = 10, SNAP = 6 };
enum { PART_PLAY, PART_TRACK };

static double last_time(const Viewer *viewer) {
    const Path *keys = &viewer->path.now.keys;
    return keys->items[keys->count - 1].time;
}

static double x_of(const Viewer *viewer, double seconds) {
    Area track = viewer->timeline.track;
    return round(track.x + track.width * seconds / last_time(viewer));
}

static bool is_playing(const Viewer *viewer) {
    return viewer->rig.mode == RIG_MOTION && keyframes_follows_path(viewer) &&
           viewer->rig.motion_seconds < last_time(viewer);
}

static double playhead(const Viewer *viewer) {
    return keyframes_follows_path(viewer) ? min_real(viewer->rig.motion_seconds, last_time(viewer))
                                          : 0;
}

static void draw_play_button(Viewer *viewer, Area area) {
    Overlay *overlay = &viewer->hud.overlay;
    hud_button(&viewer->hud, (Button){area, WIDGET_TIMELINE, .index = PART_PLAY}, false);
    double x = area.x + 12, y = area.y + HEIGHT / 2.0;
    if (is_playing(viewer)) {
        overlay_rect(overlay, (Area){x, y - 6, 4, 12}, HUD_TEXT);
        overlay_rect(overlay, (Area){x + 7, y - 6, 4, 12}, HUD_TEXT);
    } else {
        overlay_polygon(overlay, (Spot[]){{x, y - 7}, {x + 12, y}, {x, y + 7}}, 3, HUD_TEXT);
    }
}

// Keys that would lie on each other are left out, but never the chosen one.
static void draw_keys(Viewer *viewer, double y) {
    const PathVersion *now = &viewer->path.now;
    double last = -INFINITY;
    for (size_t i = 0; i < now->keys.count; i++) {
        double x = x_of(viewer, now->keys.items[i].time);
        if (x >= last + 3 || i == now->chosen) {
            overlay_polygon(&viewer->hud.overlay,
                            (Spot[]){{x, y - 6}, {x + 5, y}, {x, y + 6}, {x - 5, y}}, 4,
                            i == now->chosen ? HUD_ACCENT : HUD_PATH);
            last = x;
        }
    }
}

double timeline_draw(Viewer *viewer, double bottom) {
    Hud *hud = &viewer->hud;
    Overlay *overlay = &hud->overlay;
    double width = min_real(WIDTH, floor(overlay->width) - 2 * HUD_MARGIN);
    if (viewer->path.now.keys.count < 2 || !viewer->path_shown || width < 2 * CLOCK_WIDTH) {
        return bottom;
    }
    Area area = {round((overlay->width - width) / 2), bottom - HEIGHT, width, HEIGHT};
    Area reach = {area.x + BUTTON_WIDTH, area.y, width - BUTTON_WIDTH - CLOCK_WIDTH, HEIGHT};
    double y = area.y + HEIGHT / 2.0;
    viewer->timeline.track = (Area){reach.x + INSET, y - 1, reach.width - 2 * INSET, 2};
    hud_panel(hud, area);
    draw_play_button(viewer, (Area){area.x, area.y, BUTTON_WIDTH, HEIGHT});
    hud_button(hud, (Button){reach, WIDGET_TIMELINE, .index = PART_TRACK}, false);
    overlay_rect(overlay, viewer->timeline.track, HUD_DISABLED);
    draw_keys(viewer, y);
    overlay_rect(overlay, (Area){x_of(viewer, playhead(viewer)) - 1, y - 12, 2, 24}, HUD_TEXT);
    hud_print(hud, (Spot){area.x + width - HUD_PADDING, y}, ALIGN_RIGHT, HUD_TEXT, "%.1f of %.4g s",
              playhead(viewer), last_time(viewer));
    return area.y - 6;
}

// A press beside a key goes to that key and chooses it.
static void scrub(Viewer *viewer, bool snaps) {
    PathVersion *now = &viewer->path.now;
    Area track = viewer->timeline.track;
    double x = viewer->hud.pointer.x, nearest = SNAP;
    double seconds = last_time(viewer) * clamp_real((x - track.x) / track.width, 0, 1);
    for (size_t i = 0; snaps && i < now->keys.count; i++) {
        double gap = fabs(x_of(viewer, now->keys.items[i].time) - x);
        if (gap < nearest) {
            nearest = gap;
            now->chosen = i;
            seconds = now->keys.items[i].time;
        }
    }
    keyframes_go_to(viewer, seconds);
}

static void play_or_pause(Viewer *viewer) {
    if (is_playing(viewer)) {
        rig_fly(&viewer->rig);
    } else {
        keyframes_play_from(viewer, playhead(viewer) < last_time(viewer) ? playhead(viewer) : 0);
    }
}

bool timeline_input(Viewer *viewer, const Input *input) {
    Timeline *timeline = &viewer->timeline;
    const Button *button = hud_button_under_pointer(&viewer->hud);
    timeline->scrubbing &=
        viewer->path.now.keys.count > 1 && input->key != BUTTON_LEFT && !viewer_is_asking(viewer);
    if (input->kind == INPUT_MOVE && timeline->scrubbing) {
        scrub(viewer, false);
        return true;
    }
    if (input->kind != INPUT_PRESS || input->key != BUTTON_LEFT || !button ||
        button->widget != WIDGET_TIMELINE || viewer->path.now.keys.count < 2 ||
        viewer_is_asking(viewer)) {
        return false;
    }
    timeline->scrubbing = button->index == PART_TRACK;
    if (timeline->scrubbing) {
        scrub(viewer, true);
    } else {
        play_or_pause(viewer);
    }
    return true;
}
