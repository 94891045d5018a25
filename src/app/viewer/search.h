// The box that finds places on a map, and flies to one. While it is shown it takes all input.
#pragma once

#include "app/viewer/state.h"

bool search_is_ready(const Viewer *viewer, int unused);
void search_open(Viewer *viewer);
void search_draw(Viewer *viewer);
void search_input(Viewer *viewer, const Input *input);
