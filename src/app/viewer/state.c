#include "app/viewer/state.h"

#include "app/messages.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Reading reading(const char *format, ...) {
    Reading result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

KeyName viewer_key(const Viewer *viewer, int key) {
    return keymap_name(&viewer->keymap, (Shortcut){.key = key});
}

void viewer_say(Viewer *viewer, const char *format, ...) {
    Hud *hud = &viewer->hud;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(hud->notice, sizeof hud->notice, format, arguments);
    va_end(arguments);
    hud->notice[0] = (char)toupper((unsigned char)hud->notice[0]);
    hud->notice_seconds = 2 + (double)strlen(hud->notice) / 20; // time to read it
    hud->notice_is_bad = false;
}

void viewer_complain(Viewer *viewer, const Error *error) {
    viewer_say(viewer, "%s", error->message);
    viewer->hud.notice_is_bad = true;
}

void viewer_warn(Viewer *viewer, const Error *error) {
    tell_user("%s", error->message);
    viewer_complain(viewer, error);
}

void viewer_show_dialog(Viewer *viewer, Dialog dialog) {
    viewer->dialog = dialog;
    viewer->hud.menu.shown = viewer->hud.help_shown = false;
    viewer->editor.dragging = viewer->rig.mouse_look = false;
}

bool viewer_is_asking(const Viewer *viewer) {
    return viewer->dialog || viewer->document.question || viewer->hud.menu.shown;
}

void viewer_regenerate(Viewer *viewer) {
    city_reseed(viewer->city, city_options(viewer->city)->seed + 1);
    viewer->city_age = viewer->regen.kind == REGEN_FRAME ? STILL_CITY_AGE : 0;
    viewer->settle = true;
    editor_select(&viewer->editor, (Focus){0}, NULL);
}

void viewer_follow_hour(Viewer *viewer) {
    const CameraRig *rig = &viewer->rig;
    if (rig->mode == RIG_MOTION) {
        const DrawSettings *first =
            rig->motion.hours_passing != 0 ? &viewer->arguments->draw.settings : &viewer->settings;
        viewer->settings.hour = motion_hour(&rig->motion, first->hour, rig->motion_seconds);
    }
}

Lens viewer_lens(const Viewer *viewer) {
    return lens_from(&viewer->rig.camera, viewer->settings.width, viewer->settings.height);
}

Step viewer_step(const Viewer *viewer, int cutaway_cell[2]) {
    const Editor *editor = &viewer->editor;
    Step step = {
        .settings = viewer->settings,
        .camera = viewer->rig.camera,
        .city_age = viewer->city_age,
        .may_coarsen = true,
        .frozen_cull = viewer->frozen ? &viewer->frozen_camera : NULL,
    };
    if (viewer->editing) {
        bool cut = (editor_has_selection(editor) || editor->cut_neighbours) && !editor->shows_roof;
        step.settings.cutaway = cut ? editor->storey : NO_CUTAWAY;
        step.settings.animate = ANIMATE_NONE; // the pointer picks buildings where they belong
        step.settings.before = step.settings.highlight = false;
        step.settings.traffic = 0; // each edit would have it planned again
        entry_inner_cell(&editor->building, cutaway_cell);
        step.cutaway_cell = cut && !editor->cut_neighbours ? cutaway_cell : NULL;
    }
    return step;
}
