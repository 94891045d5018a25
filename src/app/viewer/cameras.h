// Choosing how the camera moves, and what it culls from.
#pragma once

#include "app/viewer/state.h"

// `mode` is RIG_WALK or RIG_ORBIT. Leaving either goes back to flying.
void cameras_toggle_mode(Viewer *viewer, int mode, bool backwards);
Reading cameras_mode_reading(const Viewer *viewer, int mode);

// Starts the tour, then steps through the built-in motions.
void cameras_step_motion(Viewer *viewer, int unused, bool backwards);
Reading cameras_motion_reading(const Viewer *viewer, int unused);

typedef enum CameraDial { DIAL_FOV, DIAL_SPEED } CameraDial;
void cameras_step_dial(Viewer *viewer, int dial, bool backwards);
Reading cameras_dial_reading(const Viewer *viewer, int dial);

void cameras_toggle_freeze(Viewer *viewer);
