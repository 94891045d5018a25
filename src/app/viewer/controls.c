#include "app/viewer/controls.h"

#include "app/viewer/build_camera.h"
#include "app/viewer/document.h"
#include "app/viewer/keyframes.h"
#include "app/viewer/modes.h"
#include "app/viewer/screenshot.h"
#include "base/numbers.h"

static void toggle_editor(Viewer *viewer) {
    CameraRig *rig = &viewer->rig;
    viewer->editing = !viewer->editing;
    viewer->editor.dragging = false;
    if (!viewer->editing) {
        rig_fly(rig);
        return;
    }
    viewer->regen.kind = REGEN_OFF;
    viewer->city_age = STILL_CITY_AGE;
    viewer->frozen = false;
    build_camera_begin(rig);
    editor_select(&viewer->editor, (Focus){0}, NULL);
}

// From the editor, the walk starts on the storey in the middle of the picture.
static void toggle_walking(Viewer *viewer) {
    CameraRig *rig = &viewer->rig;
    if (rig->mode == RIG_WALK) {
        rig_fly(rig);
        return;
    }
    Vec3 from = viewer->editing ? vec3_add(rig->goal.pivot, (Vec3){0, 1, 0}) : rig->camera.eye;
    viewer->editing = false;
    viewer->settings.cutaway = NO_CUTAWAY;
    Error error;
    if (!rig_walk(rig, from) && !fail_memory(&error)) {
        viewer_complain(viewer, &error);
        rig_fly(rig);
    }
}

static void toggle_orbit(Viewer *viewer) {
    CameraRig *rig = &viewer->rig;
    if (rig->mode == RIG_ORBIT) {
        rig_fly(rig);
    } else {
        rig_orbit(rig, max_real(3 * rig->camera.eye.y, 40));
    }
}

static void next_motion(Viewer *viewer) {
    CameraRig *rig = &viewer->rig;
    bool playing = rig->mode == RIG_MOTION && (int)rig->motion.kind < BUILT_IN_MOTIONS;
    int kind = playing ? ((int)rig->motion.kind + 1) % BUILT_IN_MOTIONS : MOTION_TOUR;
    rig_play(rig, (Motion){.kind = (MotionKind)kind, .fov = rig->motion.fov});
}

static void toggle_freeze(Viewer *viewer) {
    viewer->frozen = !viewer->frozen;
    viewer->frozen_camera = viewer->rig.camera;
    if (viewer->rig.mode == RIG_MOTION) {
        rig_fly(&viewer->rig);
    }
}

static void escape(Viewer *viewer) {
    if (viewer->hud.help_shown) {
        viewer->hud.help_shown = false;
    } else if (viewer->rig.mouse_look) {
        viewer->rig.mouse_look = false;
    } else if (!viewer->editing) {
        document_request(viewer, PENDING_QUIT);
    } else if (!editor_back_out(&viewer->editor)) {
        toggle_editor(viewer);
    }
}

static void press_outside_editor(Viewer *viewer, const Input *input) {
    switch (input->key) {
    case 'O':
        toggle_orbit(viewer);
        break;
    case 'T':
        next_motion(viewer);
        break;
    case 'L':
        viewer->rig.mouse_look = !viewer->rig.mouse_look;
        break;
    case 'X':
        toggle_freeze(viewer);
        break;
    case 'K':
        (input->shift ? keyframes_drop_last : keyframes_record)(viewer);
        break;
    case 'P':
        keyframes_play(viewer);
        break;
    default:
        break;
    }
}

static void press(Viewer *viewer, const Input *input) {
    Hud *hud = &viewer->hud;
    switch (input->key) {
    case KEY_ESCAPE:
        escape(viewer);
        break;
    case KEY_TAB:
        toggle_editor(viewer);
        break;
    case KEY_F12:
        take_screenshot(viewer);
        break;
    case 'F':
        toggle_walking(viewer);
        break;
    case 'R':
        document_request(viewer, PENDING_REGEN);
        break;
    case 'G':
        if (viewer->regen.kind == REGEN_OFF) {
            document_request(viewer, PENDING_REGEN_ALWAYS);
        } else {
            viewer->regen.kind = REGEN_OFF;
        }
        break;
    case 'H':
        hud->help_shown = !hud->help_shown;
        break;
    case 'I':
        hud->hidden = !hud->hidden;
        break;
    case 'M':
        hud->map_hidden = !hud->map_hidden;
        break;
    default:
        if (!viewer->editing) {
            press_outside_editor(viewer, input);
        }
    }
}

static bool offer_to_editor(Viewer *viewer, const Input *input) {
    Editor *editor = &viewer->editor;
    Lens lens = viewer_lens(viewer);
    if (input->kind == INPUT_SCROLL) {
        build_camera_zoom(&viewer->rig, input, &lens);
        return true;
    }
    CellRect before = entry_rect(&editor->building);
    int storey = editor->storey;
    bool used = editor_input(editor, input, &lens);
    if (editor->notice.message[0]) {
        viewer_complain(viewer, &editor->notice);
        editor->notice = (Error){0};
    }
    if (editor->storey != storey) {
        build_camera_follow_storey(&viewer->rig, editor, input->key == BUTTON_LEFT);
    }
    bool just_drawn = input->kind == INPUT_RELEASE;
    if (editor_has_selection(editor) && !just_drawn &&
        !rects_overlap(before, entry_rect(&editor->building))) {
        build_camera_frame(&viewer->rig, editor, &lens);
    }
    viewer->settle |= used; // an edit shows in the very next frame
    return used;
}

static void handle(Viewer *viewer, const Input *input) {
    bool pressed = input->kind == INPUT_PRESS;
    if (viewer->pending && input->kind != INPUT_RELEASE) {
        document_answer(viewer, pressed ? input->key : 0);
        return;
    }
    if (viewer->editing && offer_to_editor(viewer, input) && input->kind != INPUT_RELEASE) {
        return;
    }
    rig_input(&viewer->rig, input, viewer->settings.height);
    if (pressed && input->control && input->key == 'S') {
        document_save(viewer);
    } else if (pressed && input->control && input->key == 'Q') {
        document_request(viewer, PENDING_QUIT);
    } else if (!input->control && !modes_input(viewer, input) && pressed) {
        press(viewer, input);
    }
}

void viewer_input(Viewer *viewer, const Input *input) {
    Hud *hud = &viewer->hud;
    double scale = max_real(hud->overlay.font.scale, 1);
    bool pointing = !rig_holds_pointer(&viewer->rig);
    hud->pointer = pointing ? (Spot){input->x / scale, input->y / scale} : (Spot){-1, -1};
    const Button *button = hud_button_under_pointer(hud);
    if (input->kind == INPUT_CLOSE) {
        document_request(viewer, PENDING_QUIT);
    } else if (input->kind != INPUT_PRESS || input->key != BUTTON_LEFT || !button) {
        handle(viewer, input);
    } else if (button->key) {
        Input key = *input;
        key.key = button->key;
        key.control = button->control;
        handle(viewer, &key);
        key.kind = INPUT_RELEASE;
        key.control = input->control;
        handle(viewer, &key);
    }
}
