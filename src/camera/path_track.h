// What changes along a path of at least one key, apart from the gaze. Each passes through its keys,
// stays between neighbouring ones, eases in and out, and holds beyond the ends.
#pragma once

#include "kit/path.h"

// The last key at or before a time, or the first.
size_t path_key_at(const Path *path, double seconds);

Vec3 path_eye(const Path *path, double seconds);

// The curve through the keys' targets. The camera faces it only where they stand still.
Vec3 path_target(const Path *path, double seconds);

// These pass over keys that have none, and give `otherwise` if no key has one.
double path_fov(const Path *path, double seconds, double otherwise);
double path_hour(const Path *path, double seconds, double otherwise); // by the shorter way round

// Where a camera on a path looks. It turns evenly from each key's gaze to the next, or follows a
// target that the two share, and in neither case flips or rolls in a jump.
// The eye and a point straight ahead of it, on a path of at least one key.
Keyframe path_pose(const Path *path, double seconds);
