// Cutting the faces of structures with upright planes.
#pragma once

#include "ground/ground.h"

// These append what is within a rectangle, or outside a convex quadrilateral that runs
// anticlockwise. False when memory runs out.
bool add_face_inside(GroundFaces *faces, const GroundFace *face, GroundRect frame);
bool add_face_outside(GroundFaces *faces, const GroundFace *face, const PointCm hole[4]);
