// A camera path: keyframes, which camera/motion.h plays and io/path_file.h keeps.
#pragma once

#include "base/array.h"
#include "base/vec3.h"

typedef struct Keyframe {
    double time; // seconds, strictly rising along a path
    Vec3 eye, target;
} Keyframe;

typedef ARRAY(Keyframe) Path;
