#include "camera/motion.h"

#include "camera/aim.h"
#include "camera/built_in.h"
#include "camera/path_track.h"

const char *const MOTION_NAMES[MOTION_COUNT] = {"tour",     "street", "aerial",
                                                "overview", "fixed",  "path"};

static Keyframe built_in_pose(MotionKind kind, City *city, uint32_t tour_seed, double seconds) {
    Sights found;
    const Sights *sights = city_sights(city, &found) ? &found : NULL;
    switch (kind) {
    case MOTION_STREET:
        return street_pose(city, sights, seconds);
    case MOTION_AERIAL:
        return aerial_pose(city, sights, tour_seed, seconds);
    case MOTION_OVERVIEW:
        return overview_pose(city, sights, tour_seed, seconds);
    default:
        return !sights                 ? tour_pose(city, tour_seed, seconds)
               : sights->way_count > 0 ? sightseeing_pose(city, sights, seconds)
                                       : aerial_pose(city, sights, tour_seed, seconds);
    }
}

static Keyframe motion_pose(const Motion *motion, City *city, uint32_t tour_seed, double seconds) {
    switch (motion->kind) {
    case MOTION_PATH:
        return path_pose(motion->path, motion->lap > 0 ? fmod(seconds, motion->lap) : seconds);
    case MOTION_FIXED:
        return (Keyframe){.eye = motion->eye, .target = motion->target};
    default:
        return city_scene(city)
                   ? round_model_pose(motion->kind, &city_scene(city)->bounds, motion->fov, seconds)
                   : built_in_pose(motion->kind, city, tour_seed, seconds);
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
