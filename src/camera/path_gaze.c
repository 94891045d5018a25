#include "camera/path_track.h"

#include "camera/aim.h"
#include "camera/spline.h"
#include "camera/swing.h"

static const double SAME_TARGET_METRES = 0.01;
// A camera has no roll of its own, so it keeps its bearing by staying this far from the vertical.
static const double POLE_MARGIN = 1e-5;

typedef enum GazeAngle { GAZE_BEARING, GAZE_PITCH } GazeAngle;

static bool is_vertical(Vec3 eye, Vec3 target) {
    return ground_distance(eye, target) <= 1e-9 * max_real(fabs(target.y - eye.y), 1);
}

static bool key_is_vertical(const Path *path, size_t key) {
    return is_vertical(path->items[key].eye, path->items[key].target);
}

static double pitch_between(Vec3 eye, Vec3 target) {
    return atan2(target.y - eye.y, ground_distance(eye, target));
}

// Whether the leg from this key to the next follows one target. False if there is no such leg.
static bool follows_target(const Path *path, size_t key) {
    return key < path->count - 1 &&
           vec3_length(vec3_sub(path->items[key + 1].target, path->items[key].target)) <
               SAME_TARGET_METRES;
}

// The bearing that a vertical key takes over from the key beside it.
static double bearing_handed_over(const Path *path, size_t from, size_t vertical) {
    const Keyframe *key = &path->items[from];
    double seconds = lerp(key->time, path->items[vertical].time, 0.99);
    return follows_target(path, min_size(from, vertical))
               ? bearing_between(path_eye(path, seconds), path_target(path, seconds))
               : bearing_between(key->eye, key->target);
}

// Looking straight up or down, the camera keeps the bearing that it came with, or will leave with.
static double key_bearing(const Path *path, size_t index) {
    const Keyframe *key = &path->items[index];
    if (!key_is_vertical(path, index)) {
        return bearing_between(key->eye, key->target);
    }
    for (size_t i = index; i-- > 0;) {
        if (!key_is_vertical(path, i)) {
            return bearing_handed_over(path, i, i + 1);
        }
    }
    for (size_t i = index + 1; i < path->count; i++) {
        if (!key_is_vertical(path, i)) {
            return bearing_handed_over(path, i, i - 1);
        }
    }
    return path->items[0].target.y < path->items[0].eye.y ? -PI / 2 : PI / 2; // as a fixed camera
}

static double key_angle(const Path *path, size_t key, GazeAngle angle) {
    return angle == GAZE_BEARING ? key_bearing(path, key)
                                 : pitch_between(path->items[key].eye, path->items[key].target);
}

static double bearing_to_target(const void *path, double seconds) {
    Vec3 eye = path_eye(path, seconds);
    Vec3 target = path_target(path, seconds);
    if (!is_vertical(eye, target)) {
        return bearing_between(eye, target);
    }
    const Keyframe *keys = ((const Path *)path)->items;
    size_t key = path_key_at(path, seconds);
    bool next_is_nearer = key + 1 < ((const Path *)path)->count &&
                          keys[key + 1].time - seconds < seconds - keys[key].time;
    return key_bearing(path, key + next_is_nearer);
}

static double pitch_to_target(const void *path, double seconds) {
    return pitch_between(path_eye(path, seconds), path_target(path, seconds));
}

static bool too_quick_a_turn(const Keyframe *a, const Keyframe *b) {
    double turn = bearing_between(a->eye, a->target) - bearing_between(b->eye, b->target);
    return fabs(remainder(turn, 2 * PI)) > MAX_TURN_RATE * fabs(a->time - b->time);
}

// A swing may pass through a key in the midst of following a target, if that key has no bearing, or
// looks steeply at the target so close to the moment of passing it that meeting it would flip.
static bool swing_may_pass(const Path *path, size_t index) {
    if (index == 0 || !follows_target(path, index - 1) || !follows_target(path, index)) {
        return false;
    }
    const Keyframe *key = &path->items[index];
    if (fabs(pitch_between(key->eye, key->target)) < radians(30)) {
        return false;
    }
    bool passes = key_is_vertical(path, index);
    for (size_t gap = 1; !passes && gap < path->count; gap *= 2) {
        const size_t others[2] = {index - gap, index + gap}; // below 0 wraps past the end
        for (int i = 0; i < 2; i++) {
            passes |= others[i] < path->count && !key_is_vertical(path, others[i]) &&
                      too_quick_a_turn(key, &path->items[others[i]]);
        }
    }
    return passes;
}

static double following_angle(const Path *path, size_t leg, GazeAngle angle, double seconds) {
    enum { BEYOND_NOTICE_SECONDS = 4 };
    size_t from = leg;
    size_t to = leg + 1;
    while (path->items[from].time > seconds - BEYOND_NOTICE_SECONDS && swing_may_pass(path, from)) {
        from--;
    }
    while (path->items[to].time < seconds + BEYOND_NOTICE_SECONDS && swing_may_pass(path, to)) {
        to++;
    }
    Swing swing = {angle == GAZE_BEARING ? bearing_to_target : pitch_to_target, path,
                   path->items[from].time, path->items[to].time};
    return swing_angle(&swing, seconds);
}

// How fast the camera turns at one end of a leg that follows its target.
static double following_rate(const Path *path, size_t leg, size_t end, GazeAngle angle) {
    double at = path->items[end].time;
    double step = min_real(1e-3, (path->items[leg + 1].time - path->items[leg].time) / 2);
    step = end == leg ? step : -step;
    double turn = following_angle(path, leg, angle, at + step) - key_angle(path, end, angle);
    return remainder(turn, 2 * PI) / step;
}

static double turning_angle(const Path *path, size_t leg, GazeAngle angle, double seconds) {
    const size_t around[4] = {leg - (leg > 0), leg, leg + 1, min_size(leg + 2, path->count - 1)};
    SplineKeys keys;
    double previous = 0;
    for (int i = 0; i < 4; i++) {
        double own = key_angle(path, around[i], angle);
        keys.time[i] = path->items[around[i]].time;
        keys.value[i] = i == 0 ? own : keys.value[i - 1] + remainder(own - previous, 2 * PI);
        previous = own;
    }
    // Beside a leg that follows its target, it takes up that leg's turning, within reason.
    double most = 3 * max_real(fabs(keys.value[2] - keys.value[1]), radians(20)) /
                  (keys.time[2] - keys.time[1]);
    double leaving = leg > 0 && follows_target(path, leg - 1)
                         ? following_rate(path, leg - 1, leg, angle)
                         : spline_slope(&keys, 1);
    double arriving = follows_target(path, leg + 1) ? following_rate(path, leg + 1, leg + 1, angle)
                                                    : spline_slope(&keys, 2);
    return hermite(&keys, clamp_real(leaving, -most, most), clamp_real(arriving, -most, most),
                   seconds);
}

static double gaze_angle(const Path *path, GazeAngle angle, double seconds) {
    size_t leg = path_key_at(path, seconds);
    if (leg == path->count - 1 || seconds <= path->items[0].time) {
        return key_angle(path, leg, angle);
    }
    return follows_target(path, leg) ? following_angle(path, leg, angle, seconds)
                                     : turning_angle(path, leg, angle, seconds);
}

Keyframe path_pose(const Path *path, double seconds) {
    Vec3 eye = path_eye(path, seconds);
    double distance = max_real(vec3_length(vec3_sub(path_target(path, seconds), eye)), 10);
    double steepest = PI / 2 - POLE_MARGIN;
    Vec3 gaze =
        direction_of(gaze_angle(path, GAZE_BEARING, seconds),
                     clamp_real(gaze_angle(path, GAZE_PITCH, seconds), -steepest, steepest));
    return (Keyframe){
        .time = seconds, .eye = eye, .target = vec3_add(eye, vec3_scale(gaze, distance))};
}
