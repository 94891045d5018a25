// Where a camera on a path looks. It turns evenly from each key's gaze to the next, or follows a
// target that the two share, and in neither case flips or rolls in a jump.
#pragma once

#include "kit/path.h"

// The eye and a point straight ahead of it, on a path of at least one key.
Keyframe path_pose(const Path *path, double seconds);
