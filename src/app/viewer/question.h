// The questions that the document asks. While one is open it takes all input.
#pragma once

#include "app/viewer/state.h"

void question_draw(Viewer *viewer);
void question_press(Viewer *viewer, int key);
