// The panels that take the input while they show.
#pragma once

#include "app/viewer/state.h"

// The menu of every command and setting. While it is shown it takes all input.
void menu_draw(Viewer *viewer);
void menu_input(Viewer *viewer, const Input *input);

// The questions that the document asks. While one is open it takes all input.
void question_draw(Viewer *viewer);
void question_press(Viewer *viewer, int key);
