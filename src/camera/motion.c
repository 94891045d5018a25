#include "camera/motion.h"

#include "camera/aim.h"
#include "camera/orbits.h"
#include "camera/path_gaze.h"
#include "camera/path_track.h"
#include "camera/tour.h"
#include "city/avenues.h"

const char *const MOTION_NAMES[MOTION_COUNT] = {"tour",     "street", "aerial",
                                                "overview", "fixed",  "path"};

static Keyframe street_pose(const CityOptions *options, double seconds) {
    Vec3 eye = {options->road * (CELL_METRES / 2.0), 1.7,
                options->depth * (CELL_METRES / 4.0) + 10 * seconds};
    Vec3 gaze = direction_of(radians(90 - 20), 0);
    if (avenue_count(options, options->width) > 0) {
        eye.x = nearest_avenue(options, options->width, map_centre(options).x);
        gaze = (Vec3){0, 0, 1};
    }
    return looking_along(eye, gaze);
}

static Keyframe motion_pose(const Motion *motion, City *city, uint32_t tour_seed, double seconds) {
    const CityOptions *options = city_options(city);
    switch (motion->kind) {
    case MOTION_TOUR:
        return tour_pose(city, tour_seed, seconds);
    case MOTION_STREET:
        return street_pose(options, seconds);
    case MOTION_AERIAL:
        return aerial_pose(city, tour_seed, seconds);
    case MOTION_OVERVIEW:
        return overview_pose(city, tour_seed, seconds);
    case MOTION_PATH:
        return path_pose(motion->path, seconds);
    default:
        return (Keyframe){.eye = motion->eye, .target = motion->target};
    }
}

Camera motion_camera(const Motion *motion, City *city, uint32_t tour_seed, double seconds) {
    Keyframe pose = motion_pose(motion, city, tour_seed, seconds);
    bool keyed = motion->kind == MOTION_PATH && !motion->fixed_fov;
    return (Camera){pose.eye, pose.target,
                    keyed ? path_fov(motion->path, seconds, motion->fov) : motion->fov};
}

double motion_hour(const Motion *motion, double first_hour, double seconds) {
    if (motion->kind == MOTION_PATH && !motion->fixed_hours) {
        return path_hour(motion->path, seconds, first_hour);
    }
    if (motion->hours_passing == 0) {
        return first_hour;
    }
    double share = clamp_real(seconds / motion_duration(motion), 0, 1);
    return fmod(first_hour + share * motion->hours_passing, 24);
}

double motion_duration(const Motion *motion) {
    if (motion->duration > 0) {
        return motion->duration;
    }
    const Path *path = motion->kind == MOTION_PATH ? motion->path : NULL;
    return path ? max_real(path->items[path->count - 1].time, 1e-9) : DEFAULT_FILM_SECONDS;
}
