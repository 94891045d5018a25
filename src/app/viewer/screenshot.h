#pragma once

#include "app/viewer/state.h"

// Saves the city as the user sees it, settled and without the display, and prints the command that
// renders the same pixels. Stored buildings, or the name of a map, go to a city file beside it.
void take_screenshot(Viewer *viewer);
