// Smooth curves through and near camera poses.
#pragma once

#include "kit/path.h"

// The pose on a path of at least one key. The curve passes through every key, eases in and out,
// holds beyond the ends, and never leaves the box that two neighbouring keys span.
Keyframe path_pose(const Path *path, double seconds);

// A uniform cubic B-spline, from near points[1] at share 0 to near points[2] at share 1. Its
// acceleration is continuous, and it stays within the hull of the four points.
Vec3 b_spline(const Vec3 points[4], double share);
