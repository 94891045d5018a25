// A camera path: keyframes, which camera/motion.h plays and io/path_file.h keeps.
#pragma once

#include "base/array.h"
#include "base/vec3.h"

#define MIN_FOV 1
#define MAX_FOV 179

typedef struct Keyframe {
    double time; // seconds, strictly rising along a path
    Vec3 eye, target;
    double fov;  // vertical, in degrees; 0 if the key has none
    double hour; // the time of day, from 0 up to 24, if `has_hour`
    bool has_hour;
} Keyframe;

typedef ARRAY(Keyframe) Path;
