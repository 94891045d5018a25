// Recording a camera path. Every change is saved at once, to a file that is new in each session.
#pragma once

#include "app/viewer/state.h"

void keyframes_record(Viewer *viewer);
void keyframes_drop_last(Viewer *viewer);

// Plays what was recorded, or else the path that the command line named.
void keyframes_play(Viewer *viewer);
