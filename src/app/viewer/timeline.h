// The camera path's timeline: its keys in time, and a playhead to drag.
#pragma once

#include "app/viewer/state.h"

// Above `bottom`, if the path has two keys. Returns how far down the picture is then free.
double timeline_draw(Viewer *viewer, double bottom);

// False if the input is none of its business.
bool timeline_input(Viewer *viewer, const Input *input);
