#include "app/viewer/viewer.h"

#include "app/messages.h"
#include "app/option_groups.h"
#include "app/viewer/controls.h"
#include "app/viewer/dialogs.h"
#include "app/viewer/document.h"
#include "app/viewer/keyframes.h"
#include "app/viewer/pacing.h"
#include "app/viewer/panels.h"
#include "app/viewer/work.h"
#include "base/numbers.h"
#include "editor/pointer.h"
#include "map/map_city.h"

#include <string.h>

static const Patience PATIENCE = {.usual_ms = 20, .settling_ms = 300};
static const double LONGEST_STEP = 0.25;    // seconds: after a stall the camera does not leap
static const double WAKING_STEP = 1.0 / 60; // nor after a wait for input
static const double IDLE_POLL = 0.1;        // for notices, backups and signals

bool viewer_open(Viewer *viewer, const Arguments *arguments, const EngineDesc *desc, Error *error) {
    const DrawOptions *draw = &arguments->draw;
    *viewer = (Viewer){
        .arguments = arguments,
        .city = desc->city,
        .renderer = desc->renderer,
        .rig = rig_start(desc->city, draw->motion),
        .settings = draw->settings,
        .wanted_merge = draw->merges.count > 0 || arguments->model_path
                            ? draw->settings.strategy.merge
                            : MERGE_FULL,
        .scales_itself = draw->auto_scale,
        .chooses_quality = draw->settings.quality == QUALITY_AUTO,
        .regen = draw->regen,
        .editor = {.city = desc->city,
                   .building.look = {.ornate = city_profile(desc->city)->ornate,
                                     .furnished = city_profile(desc->city)->ornate}},
        .path_shown = true,
        .vsync = true,
        .patience = PATIENCE,
    };
    viewer->settings.quality = renderer_quality(desc->renderer, draw->settings.quality);
    pacing_restart(viewer);
    static const KeyCaps US;
    viewer->keymap = controls_keymap(&US);
    document_open(viewer);
    viewer->engine = engine_create(desc, error);
    return viewer->engine && keyframes_open(viewer, error);
}

void viewer_close(Viewer *viewer) {
    if (viewer->engine) {
        engine_destroy(viewer->engine);
    }
    document_close(viewer);
    editor_free(&viewer->editor);
    minimap_free(viewer);
    rig_free(&viewer->rig);
    overlay_free(&viewer->hud.overlay);
    path_document_free(&viewer->path);
    array_free(&viewer->search.found);
    array_free(&viewer->search.flight);
    browser_free(&viewer->browser);
    work_free(&viewer->work);
    free(viewer->copied);
}

void viewer_take_habits(Viewer *viewer, const Viewer *earlier) {
    viewer->keymap = earlier->keymap;
    viewer->hud.panels = earlier->hud.panels;
    viewer->hud.minimap_shown = earlier->hud.minimap_shown;
    viewer->vsync = earlier->vsync;
    viewer->patience = earlier->patience;
    viewer->scales_itself = earlier->scales_itself;
    viewer->chooses_quality = earlier->chooses_quality;
    viewer->settings.scale = earlier->settings.scale;
    viewer->settings.quality = earlier->settings.quality;
    pacing_restart(viewer);
}

void viewer_set_key_caps(Viewer *viewer, const KeyCaps *caps) {
    if (memcmp(caps, &viewer->keymap.caps, sizeof *caps) != 0) {
        viewer->keymap = controls_keymap(caps);
    }
}

static bool try_step(Viewer *viewer, FrameStats *stats, Error *error) {
    int cutaway_cell[2];
    Step step = viewer_step(viewer, cutaway_cell);
    if (viewer->regen.kind != REGEN_FRAME) { // else nothing would live to be finished later
        step.budget_ms = viewer->settle ? viewer->patience.settling_ms : viewer->patience.usual_ms;
        step.patient = viewer->settle;
    }
    return engine_step(viewer->engine, &step, stats, error);
}

// A refusal goes back to the modes that last worked, and failing those to the cheapest. On the
// first frame it is the command line's, and ends the program.
static bool draw_city(Viewer *viewer, FrameStats *stats, Error *error) {
    if (!try_step(viewer, stats, error)) {
        if (viewer->hud.frames == 0) {
            return false;
        }
        viewer_complain(viewer, error);
        viewer->last_drawn.width = viewer->settings.width;
        viewer->last_drawn.height = viewer->settings.height;
        viewer->chooses_quality &= viewer->settings.quality == viewer->last_drawn.quality;
        viewer->settings = viewer->last_drawn;
        if (!try_step(viewer, stats, error)) {
            viewer->settings.strategy = usual_strategy(viewer->arguments);
            viewer->editor.cut_neighbours = false;
            if (!try_step(viewer, stats, error)) {
                return false;
            }
        }
    } else {
        viewer->refused_mode = viewer->hud.notice_is_bad ? viewer->refused_mode : NULL;
    }
    if (tell_of_coarsening(stats->coarsened_for)) {
        viewer_say(viewer,
                   "Memory is short, so the distance is drawn coarser; the menu can allow more");
    }
    viewer->last_drawn = viewer->settings;
    viewer->settle = false;
    return true;
}

static void age_city(Viewer *viewer, double seconds) {
    viewer->city_age += seconds;
    viewer->settings.traffic_time += seconds;
    Regen regen = viewer->regen;
    bool due = regen.kind == REGEN_FRAME ||
               (regen.kind == REGEN_PERIOD && viewer->city_age >= regen.period);
    if (due && viewer->hud.frames > 0) {
        viewer_regenerate(viewer);
    }
}

static bool same_point(Vec3 a, Vec3 b) {
    return vec3_length(vec3_sub(a, b)) < 1e-3;
}

static bool is_still(const Viewer *viewer, const Camera *before) {
    const Camera *now = &viewer->rig.camera;
    return same_point(before->eye, now->eye) && same_point(before->target, now->target) &&
           viewer->regen.kind != REGEN_FRAME;
}

// `seconds` is the time that the last frame took, if it drew the city.
static bool draw_if_needed(Viewer *viewer, double seconds, Error *error) {
    Hud *hud = &viewer->hud;
    int cutaway_cell[2];
    Step step = viewer_step(viewer, cutaway_cell);
    hud->frame_seconds = viewer->drew_city ? seconds : hud->frame_seconds;
    viewer->drew_city = pacing_needs_frame(viewer, &step);
    if (viewer->drew_city) {
        FrameStats stats;
        if (!draw_city(viewer, &stats, error)) {
            return false;
        }
        hud_record_frame(hud, &stats, hud->frame_seconds);
        pacing_note_frame(viewer, &step);
    }
    return true;
}

static bool advance(Viewer *viewer, const ViewerFrame *frame, double seconds, Error *error) {
    // A period keeps to the clock, but compiling shaders must not use up the animation.
    age_city(viewer, viewer->regen.kind == REGEN_PERIOD ? frame->seconds : seconds);
    Camera before = viewer->rig.camera;
    bool waking = !viewer->drew_city && viewer->rig.mode != RIG_MOTION;
    if (!rig_advance(&viewer->rig, waking ? min_real(seconds, WAKING_STEP) : seconds)) {
        return fail_memory(error);
    }
    viewer_follow_hour(viewer);
    if (viewer->hud.frames > 0) {
        pacing_choose(viewer, frame->seconds, is_still(viewer, &before));
    }
    return draw_if_needed(viewer, frame->seconds, error);
}

bool viewer_frame(Viewer *viewer, const ViewerFrame *frame, Error *error) {
    Hud *hud = &viewer->hud;
    double seconds = min_real(frame->seconds, LONGEST_STEP);
    document_back_up(viewer, frame->seconds); // before drawing, in case the driver crashes
    if (frame->width == 0 || frame->height == 0) {
        viewer->drew_city = viewer->changed = false;
        return true;
    }
    viewer->settings.width = min_int(frame->width, MAX_RESOLUTION);
    viewer->settings.height = min_int(frame->height, MAX_RESOLUTION);
    hud->notice_seconds -= seconds;
    hud->pointer_idle += frame->seconds;
    // Behind a dialog the view stays what the user saw, and long work has the device to itself.
    if (viewer->dialog) {
        viewer->drew_city = false;
    } else if (!advance(viewer, frame, seconds, error)) {
        return false;
    }
    if (viewer->editing) {
        Lens lens = viewer_lens(viewer);
        bool pointing = viewer->editor.dragging ||
                        !(hud_button_under_pointer(hud) || rig_holds_pointer(&viewer->rig));
        editor_aim(&viewer->editor, pointing && !viewer_is_asking(viewer) ? &lens : NULL);
    }
    if (!draw_panels(viewer, frame->screen_scale)) {
        return fail_memory(error);
    }
    viewer->changed = pacing_note_overlay(viewer) || viewer->drew_city;
    return true;
}

double viewer_idle_seconds(const Viewer *viewer) {
    Regen regen = viewer->regen;
    double next_city = regen.kind == REGEN_PERIOD ? regen.period - viewer->city_age : IDLE_POLL;
    return viewer->drew_city ? 0 : next_city > 0 ? min_real(next_city, IDLE_POLL) : IDLE_POLL;
}
