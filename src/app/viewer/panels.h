// The panels of the on-screen display.
#pragma once

#include "app/viewer/state.h"

// Fills `hud.overlay` with all that is shown now. False when memory runs out.
bool draw_panels(Viewer *viewer, double screen_scale);

// Only the frames a second.
Area draw_counter(Viewer *viewer);

// Returns where it ends. Compact, it has only the frame time and its graph.
double draw_statistics(Viewer *viewer, bool compact);

// Returns where it ends.
double draw_minimap(Viewer *viewer);
void minimap_free(Viewer *viewer);

void draw_path(Viewer *viewer);
void draw_key_list(Viewer *viewer);

// The tools along the bottom, and the building's panel from `top` down. Returns a hint for the
// user.
const char *draw_toolbar(Viewer *viewer, double top);

// Of the selected building's style and colour, at the right edge.
void draw_swatches(Viewer *viewer, double top);
double swatches_height(void);

enum { SIDE_PANEL_WIDTH = 256, TOOLBAR_HEIGHT = 66 };
