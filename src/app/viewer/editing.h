// The editor within the viewer: opening and closing it, and following it with the camera.
#pragma once

#include "app/viewer/state.h"

void editing_toggle(Viewer *viewer);

// False for input that the editor has no use for.
bool editing_point(Viewer *viewer, const Input *input);

// `tool` is a Tool and `action` an Action.
void editing_take_tool(Viewer *viewer, int tool, bool backwards);
void editing_act(Viewer *viewer, int action, bool backwards);

void editing_pick_swatch(Viewer *viewer, const Button *swatch);
bool editing_can_act(const Viewer *viewer, int action);

// What an action that steps through something stands at.
Reading editing_reading(const Viewer *viewer, int action);
