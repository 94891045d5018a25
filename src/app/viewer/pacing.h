// When the viewer draws, and how finely. A picture in which nothing moves is not drawn again.
#pragma once

#include "app/viewer/state.h"

// Starts the automatic scale and quality afresh, after either was switched on or off.
void pacing_restart(Viewer *viewer);

// Sets those that are automatic for the next frame. It is `still` if the camera is.
void pacing_choose(Viewer *viewer, double seconds, bool still);

// What `auto` comes to once the camera rests.
Quality pacing_resting_quality(const Viewer *viewer);

// Whether the step would draw anything else than the picture that there is.
bool pacing_needs_frame(const Viewer *viewer, const Step *step);
void pacing_note_frame(Viewer *viewer, const Step *step);

// Call it once the overlay is described. True if that differs from the one before.
bool pacing_note_overlay(Viewer *viewer);
