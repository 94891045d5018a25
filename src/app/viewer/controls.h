// What the keys and the mouse do.
#pragma once

#include "app/viewer/viewer.h"

void viewer_input(Viewer *viewer, const Input *input);
