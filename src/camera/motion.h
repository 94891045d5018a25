// The built-in cameras and keyframed paths. A pose depends on the city and the time alone.
#pragma once

#include "city/city.h"
#include "frame/camera.h"
#include "kit/path.h"

typedef enum MotionKind {
    MOTION_TOUR,
    MOTION_STREET,
    MOTION_AERIAL,
    MOTION_OVERVIEW,
    MOTION_FIXED,
    MOTION_PATH,
    MOTION_COUNT
} MotionKind;

// The kinds before this one can be named by --camera.
enum { BUILT_IN_MOTIONS = MOTION_FIXED };

extern const char *const MOTION_NAMES[MOTION_COUNT];

typedef struct Motion {
    MotionKind kind;
    double fov;
    Vec3 eye, target; // MOTION_FIXED
    const Path *path; // MOTION_PATH; at least one key

    double duration;             // of the film, in seconds; 0 for motion_duration's default
    double hours_passing;        // of the day, in that time
    bool fixed_fov, fixed_hours; // a path's keys do not set them
    double lap;                  // a path begins again after so many seconds; 0 if it ends
} Motion;

enum { DEFAULT_FILM_SECONDS = 10 };

// In a city that has sights the built-in cameras go by those. On a grid, the tour is safe for every
// seed of the city's options, and `tour_seed` alone chooses its route, so that it stays smooth
// while the city regenerates under it.
Camera motion_camera(const Motion *motion, City *city, uint32_t tour_seed, double seconds);

// The time of day, from 0 up to 24: the path's, or `first_hour` and those that have passed.
double motion_hour(const Motion *motion, double first_hour, double seconds);

// Of the film: as it was given, or else up to a path's last key, or else DEFAULT_FILM_SECONDS.
double motion_duration(const Motion *motion);
