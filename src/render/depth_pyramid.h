// A hierarchical depth buffer: at each level, the farthest depth in a square of the picture.
#pragma once

#include "render/target.h"

// Zero is a valid start.
typedef struct DepthPyramid {
    GLuint texture;
    int width, height; // of the picture
    GLuint program, multisampled_program;
} DepthPyramid;

// From what has been drawn so far, and a floor so many metres below the eye, under which nothing
// lies. Leaves it bound to UNIT_DEPTH, and another program in use.
bool depth_pyramid_build(DepthPyramid *pyramid, const Target *target, double floor_below,
                         Error *error);
void depth_pyramid_free(DepthPyramid *pyramid);
