// Keeping a flight above what it passes, without jolts.
#pragma once

#include "city/city.h"

// Of the highest building within `margin` metres of a line, or -INFINITY. Any thread.
double roofs_along(City *city, Vec3 from, Vec3 to, double margin);

// The lowest that a camera may fly along a short line, with room over roofs, bridges and trees.
double safe_altitude(City *city, Vec3 from, Vec3 to);

// Evenly spaced samples of something that changes along a flight.
typedef struct Profile {
    double *values;
    int count;
    bool closed; // the first follows the last
} Profile;

// A weighted mean of each value and those within `reach` of it. These are false when memory runs
// out.
bool profile_blur(Profile profile, int reach);

// Makes it smooth by raising it, so that no value falls. A peak of 1 is climbed over `reach`
// samples, and others by the square root of their heights, so that all take the same acceleration.
bool profile_cover(Profile profile, double reach);
