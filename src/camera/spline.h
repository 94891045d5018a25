// Smooth curves through and near points.
#pragma once

#include "base/vec3.h"

// Four consecutive keys of one quantity. An end key stands in for missing ones.
typedef struct SplineKeys {
    double time[4], value[4];
} SplineKeys;

// The slope at key 1 or 2: a parabola's, limited so that neither side overshoots, and 0 at an end.
double spline_slope(const SplineKeys *keys, int key);

// The cubic from key 1 to key 2 that has these slopes there.
double hermite(const SplineKeys *keys, double leaving, double arriving, double seconds);

// The same with spline_slope's slopes, so that it stays between the two values.
double monotone_spline(const SplineKeys *keys, double seconds);

// A uniform cubic B-spline, from near points[1] at share 0 to near points[2] at share 1. Its
// acceleration is continuous, and it stays within the hull of the four points.
Vec3 b_spline(const Vec3 points[4], double share);
