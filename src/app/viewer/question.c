#include "app/viewer/dialogs.h"

#include "app/viewer/document.h"

enum { BUTTON_WIDTH = 136, BUTTON_GAP = 8, BORDER = 16, HEIGHT = 124 };

static void draw_text(Viewer *viewer, Spot at, double width) {
    Hud *hud = &viewer->hud;
    const Document *document = &viewer->document;
    Spot below = {at.x, at.y + 24};
    if (document->question == QUESTION_SAVE_EDITS) {
        bool quitting = document->pending == PENDING_QUIT,
             opening = document->pending == PENDING_OPEN;
        hud_print(hud, at, ALIGN_CENTRE, HUD_TEXT, "Save your edits before %s?",
                  quitting  ? "quitting"
                  : opening ? "leaving this city"
                            : "regenerating");
        overlay_text(&hud->overlay, below, ALIGN_CENTRE, HUD_DIM,
                     quitting || opening
                         ? "Otherwise they are lost."
                         : "Your buildings stay, but the city around them changes.");
        return;
    }
    hud_print(hud, at, ALIGN_CENTRE, HUD_TEXT, "Replace %s?",
              hud_fit(hud, base_name(document->file.text), width - 70).text);
    overlay_text(&hud->overlay, below, ALIGN_CENTRE, HUD_WARNING,
                 document->question == QUESTION_REPLACE_CHANGED
                     ? "Something else has changed it, and those changes would be lost."
                     : "It was not opened here, and all that it holds would be lost.");
}

void question_draw(Viewer *viewer) {
    static const char *const LABELS[2][ANSWER_COUNT] = {{"Keep both", "Replace", "Cancel"},
                                                        {"Save", "Don't save", "Cancel"}};
    static const char *const KEYS[2][ANSWER_COUNT] = {{"Enter", "Y", "Esc"}, {"Enter", "N", "Esc"}};
    Hud *hud = &viewer->hud;
    bool about_edits = viewer->document.question == QUESTION_SAVE_EDITS;
    double inner = ANSWER_COUNT * (BUTTON_WIDTH + BUTTON_GAP) - BUTTON_GAP;
    Area area = hud_dialog(hud, inner + 2 * BORDER, HEIGHT);
    draw_text(viewer, (Spot){area.x + area.width / 2, area.y + 26}, inner);
    for (int i = 0; i < ANSWER_COUNT; i++) {
        Area button = {area.x + BORDER + i * (BUTTON_WIDTH + BUTTON_GAP), area.y + 76, BUTTON_WIDTH,
                       HUD_ANSWER_HEIGHT};
        hud_labelled(hud, (Button){button, WIDGET_ANSWER, .index = i}, LABELS[about_edits][i],
                     KEYS[about_edits][i], i == ANSWER_SAFE);
    }
}

void question_press(Viewer *viewer, int key) {
    bool about_edits = viewer->document.question == QUESTION_SAVE_EDITS;
    int letter = keymap_letter(&viewer->keymap, key);
    if (key == KEY_ENTER) {
        document_answer(viewer, ANSWER_SAFE);
    } else if (key == KEY_ESCAPE) {
        document_answer(viewer, ANSWER_CANCEL);
    } else if (letter == 'Y') {
        document_answer(viewer, about_edits ? ANSWER_SAFE : ANSWER_LOSSY);
    } else if (letter == 'N') {
        document_answer(viewer, about_edits ? ANSWER_LOSSY : ANSWER_CANCEL);
    }
}
