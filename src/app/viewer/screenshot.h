#pragma once

#include "app/viewer/state.h"

// Saves the city as the user sees it, settled and without the display, and prints the command that
// renders the same pixels. Stored buildings go to a city file beside the picture.
void take_screenshot(Viewer *viewer);
