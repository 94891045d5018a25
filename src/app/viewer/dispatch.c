#include "app/viewer/dispatch.h"

#include "app/viewer/controls.h"
#include "app/viewer/dialogs.h"
#include "app/viewer/document.h"
#include "app/viewer/editing.h"
#include "app/viewer/search.h"
#include "base/numbers.h"

// The buttons are those of the last frame, which several inputs may have outdated.
static void click(Viewer *viewer, const Button *button, const Input *input) {
    Question question = viewer->document.question;
    if (button->widget == WIDGET_ANSWER && question) {
        document_answer(viewer, (Answer)button->index);
    } else if (button->widget == WIDGET_CONTROL && !question) {
        control_use(&CONTROLS[button->index], viewer, button->backwards != input->shift);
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
        document_request(viewer, PENDING_QUIT);
    } else if (viewer->search.shown && !viewer->document.question && !released) {
        search_input(viewer, input);
    } else if (input->kind == INPUT_TEXT) {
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
