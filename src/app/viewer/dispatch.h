// Where input goes: to a question, the menu, a button, the editor, a control or the camera.
#pragma once

#include "app/viewer/state.h"

void viewer_input(Viewer *viewer, const Input *input);
