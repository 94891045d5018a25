// What the viewer shows, said again as the words of a command line.
#pragma once

#include "app/viewer/state.h"

// The view as a command can give it: at rest, to the millimetre and the minute.
Step settled_step(const Viewer *viewer, int cutaway_cell[2]);

// The city's options. Where those cannot say all, it is saved as a new file in the folder of
// `beside`, which `snapshot` then names.
bool restate_city(const Viewer *viewer, const char *beside, FileName *snapshot, CommandWords *words,
                  Error *error);

// The camera, and the settings that are not the usual ones.
void restate_drawing(const Step *step, const Arguments *arguments, CommandWords *words);

// Completes a `view` that the work has ordered, with what it takes over from this one.
void restate_opening(const Viewer *viewer, CommandWords *words);
