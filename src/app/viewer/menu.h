// The menu of every command and setting. While it is shown it takes all input.
#pragma once

#include "app/viewer/state.h"

void menu_draw(Viewer *viewer);
void menu_input(Viewer *viewer, const Input *input);
