// The panels that take the input while they show.
#pragma once

#include "app/viewer/state.h"

// The menu of every command and setting. While it is shown it takes all input.
void menu_draw(Viewer *viewer);
void menu_input(Viewer *viewer, const Input *input);

// The questions that the document asks. While one is open it takes all input.
void question_draw(Viewer *viewer);
void question_press(Viewer *viewer, int key);

// The recent files, and the files of any folder.
void browser_open(Viewer *viewer);
void browser_open_at(Viewer *viewer, const char *folder);
void browser_draw(Viewer *viewer);
void browser_input(Viewer *viewer, const Input *input);
void browser_free(Browser *browser);

// Whichever form is open: see form.h.
void form_draw(Viewer *viewer);
void form_input(Viewer *viewer, const Input *input);

// How far the work is, and then how it ended.
void work_draw(Viewer *viewer);
void work_input(Viewer *viewer, const Input *input);

typedef struct DialogHandlers {
    void (*draw)(Viewer *viewer);
    void (*input)(Viewer *viewer, const Input *input); // gets no releases
} DialogHandlers;

extern const DialogHandlers DIALOGS[DIALOG_COUNT];
