// The viewer's level ground is sheets a few centimetres over one another, which flicker in an
// engine with a coarser depth buffer. This cuts them into one surface: each place keeps its top
// sheet, paint is let into what it lies on, and kerbs close the steps.
#pragma once

#include "ground/paving.h"
#include "mesh/facets.h"

// Whether a face is one of those sheets. Water below a bridge, and the top of a wall, are not.
bool is_ground_sheet(const GroundFace *face);

// Adds the surface that the ground's sheets make within `frame`, in metres. Of two sheets at one
// height the earlier shows. With `kerbs`, every bare edge of the upper level gets one.
void inlay_ground(const Ground *ground, GroundRect frame, bool kerbs, Facets *facets);
