#include "app/viewer/dispatch.h"

#include "app/viewer/controls.h"
#include "app/viewer/dialogs.h"
#include "app/viewer/document.h"
#include "app/viewer/editing.h"
#include "app/viewer/timeline.h"
#include "app/viewer/work.h"
#include "base/numbers.h"

// The buttons are those of the last frame, which several inputs may have outdated.
static void click(Viewer *viewer, const Button *button, const Input *input) {
    Question question = viewer->document.question;
    if (button->widget == WIDGET_ANSWER && question) {
        document_answer(viewer, (Answer)button->index);
    } else if (button->widget == WIDGET_CONTROL && !question) {
        control_use(&CONTROLS[button->index], viewer, button->backwards != input->shift);
    } else if ((button->widget == WIDGET_STYLE || button->widget == WIDGET_COLOUR) && !question) {
        editing_pick_swatch(viewer, button);
    }
}

static void press_key(Viewer *viewer, const Input *input) {
    bool backwards = false;
    const Control *control =
        control_for(viewer, keymap_shortcut(&viewer->keymap, input), &backwards);
    if (control && (input->kind == INPUT_PRESS || control->repeats)) {
        control_use(control, viewer, backwards);
    }
}

static void drop(Viewer *viewer, const Input *input) {
    Error error;
    if (viewer->document.question ||
        (viewer->dialog == DIALOG_WORK && viewer->work.stage != WORK_ENDED)) {
        viewer_say(viewer, "Finish this first, then drop it again");
    } else if (input->path_count == 1 && file_stamp(input->paths[0]).kind == FILE_FOLDER) {
        browser_open_at(viewer, input->paths[0]);
    } else {
        viewer_show_dialog(viewer, DIALOG_NONE);
        if (!work_open_files(viewer, input->paths, input->path_count, &error)) {
            viewer_warn(viewer, &error);
        }
    }
}

// A film that has taken an hour should not end by a stray click.
static void close_window(Viewer *viewer) {
    LongWork *work = &viewer->work;
    if (work->stage == WORK_RUNNING && !work->opens && !work->cancelled &&
        !work->warned_of_closing) {
        work->warned_of_closing = true;
        viewer_say(viewer, "This is not finished; close the window again to cancel it and quit");
    } else {
        document_request(viewer, PENDING_QUIT);
    }
}

// Shortcuts with Ctrl go by the letter.
static void give_to_dialog(Viewer *viewer, Input input) {
    if (input.control && input.key > 0 && input.key < KEY_ESCAPE) {
        input.key = keymap_letter(&viewer->keymap, input.key);
    }
    DIALOGS[viewer->dialog].input(viewer, &input);
}

void viewer_input(Viewer *viewer, const Input *input) {
    Hud *hud = &viewer->hud;
    double scale = max_real(hud->overlay.font.scale, 1);
    bool pointing = !rig_holds_pointer(&viewer->rig);
    hud->pointer = pointing ? (Spot){input->x / scale, input->y / scale} : (Spot){-1, -1};
    if (input->kind == INPUT_MOVE) {
        hud->pointer_seen = true;
        hud->pointer_idle = 0;
    }
    const Button *button = hud_button_under_pointer(hud);
    bool pressed = input->kind == INPUT_PRESS, released = input->kind == INPUT_RELEASE;
    if (input->kind == INPUT_CLOSE) {
        close_window(viewer);
    } else if (input->kind == INPUT_DROP) {
        drop(viewer, input);
    } else if (viewer->dialog && !viewer->document.question && !released) {
        give_to_dialog(viewer, *input);
    } else if (input->kind == INPUT_TEXT || timeline_input(viewer, input)) {
        return;
    } else if (hud->menu.shown && !released) {
        menu_input(viewer, input);
    } else if (pressed && input->key == BUTTON_LEFT && button) {
        click(viewer, button, input);
    } else if (viewer->document.question && !released) {
        question_press(viewer, pressed ? input->key : 0);
    } else if (!(viewer->editing && editing_point(viewer, input)) || released) {
        rig_input(&viewer->rig, input, viewer->settings.height);
        if (pressed || input->kind == INPUT_REPEAT) {
            press_key(viewer, input);
        }
    }
}
