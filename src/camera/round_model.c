// The built-in cameras round a model that stands in for the city. They go by its bounds alone.
#include "camera/aim.h"
#include "camera/built_in.h"

static const double NEAREST_FIT = 0.08; // metres, which clears the near plane

// From this far, the upright cylinder round the bounds fits a picture of 4:3 or wider.
static double fitting_distance(const Bounds *bounds, double pitch, double fov) {
    Vec3 half = vec3_scale(vec3_sub(bounds->max, bounds->min), 0.5);
    double radius = hypot(half.x, half.z), slope = tan(radians(fov / 2));
    double distance = radius / sin(atan(slope * 4 / 3)) + half.y * sin(pitch);
    for (int corner = 0; corner < 4; corner++) {
        double out = corner % 2 ? radius : -radius, up = corner / 2 ? half.y : -half.y;
        double nearer = out * cos(pitch) + up * sin(pitch),
               above = up * cos(pitch) - out * sin(pitch);
        distance = max_real(distance, nearer + fabs(above) / slope);
    }
    return max_real(distance, NEAREST_FIT);
}

// It starts in front, which is +z, and a little to the west, where the afternoon's sun is.
static Keyframe circling(const Bounds *bounds, double degrees_down, double share, double fov,
                         double seconds) {
    enum { FIRST_BEARING = 120, DEGREES_A_SECOND = 6 };
    Vec3 middle = vec3_lerp(bounds->min, bounds->max, 0.5);
    double pitch = radians(degrees_down);
    Vec3 outwards = direction_of(radians(FIRST_BEARING + DEGREES_A_SECOND * seconds), pitch);
    Vec3 eye = vec3_add(middle, vec3_scale(outwards, share * fitting_distance(bounds, pitch, fov)));
    return looking_along(eye, vec3_scale(outwards, -1));
}

// To and fro through the middle, along the longer side, at eye height above y = 0 if that is within
// the model, and else above its lowest point.
static Keyframe passing_through(const Bounds *bounds, double seconds) {
    enum { SECONDS_A_PASS = 20 };
    Vec3 size = vec3_sub(bounds->max, bounds->min), eye = vec3_lerp(bounds->min, bounds->max, 0.5);
    double ground = bounds->min.y < 0 && bounds->max.y > 2 ? 0 : bounds->min.y;
    eye.y = ground + min_real(1.7, 0.6 * (bounds->max.y - ground));
    double phase = PI * seconds / SECONDS_A_PASS, bearing = size.x > size.z ? 0 : -PI / 2;
    double length = max_real(size.x, size.z),
           beyond = min_real(length / 4, 2 * size.y) + NEAREST_FIT;
    eye = step_towards(eye, bearing, -cos(phase) * (length / 2 + beyond));
    // It turns round as it slows down at either end.
    double turn = clamp_real((phase / PI - floor(phase / PI) - 0.8) * 5, 0, 1);
    return looking_along(
        eye, direction_of(bearing + PI * (floor(phase / PI) + turn * turn * (3 - 2 * turn)), 0));
}

Keyframe round_model_pose(MotionKind kind, const Bounds *bounds, double fov, double seconds) {
    double closing = (1 - cos(seconds * PI / 15)) / 2;
    switch (kind) {
    case MOTION_STREET:
        return passing_through(bounds, seconds);
    case MOTION_AERIAL:
        return circling(bounds, 30, 0.7, fov, seconds);
    case MOTION_OVERVIEW:
        return circling(bounds, 42, 1.02, fov, seconds);
    default:
        return circling(bounds, 25 - 8 * closing, 1.02 - 0.35 * closing, fov, seconds);
    }
}
