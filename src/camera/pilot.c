#include "camera/pilot.h"

#include "base/numbers.h"

static const double STEEPEST = PI / 2 - 0.01;
static const double LOWEST_EYE = 0.3, HIGHEST_EYE = 600e3; // metres
static const double NEAREST_ORBIT = 3;
static const double GLIDE_SECONDS = 0.09; // to close the gap by a factor of e

Vec3 heading_forward(Heading heading) {
    double level = cos(heading.pitch);
    return (Vec3){sin(heading.yaw) * level, sin(heading.pitch), cos(heading.yaw) * level};
}

static Vec3 heading_right(Heading heading) {
    return (Vec3){-cos(heading.yaw), 0, sin(heading.yaw)};
}

void heading_turn(Heading *heading, double right, double up) {
    heading->yaw -= right;
    heading->pitch = clamp_real(heading->pitch + up, -STEEPEST, STEEPEST);
}

static Vec3 combine(Heading heading, double right, double ahead) {
    return vec3_add(vec3_scale(heading_right(heading), right),
                    vec3_scale(heading_forward(heading), ahead));
}

static Vec3 at_most_unit(Vec3 v) {
    return vec3_scale(v, 1 / max_real(vec3_length(v), 1));
}

Vec3 heading_travel(Heading heading, Steering steering) {
    return at_most_unit(combine((Heading){.yaw = heading.yaw}, steering.right, steering.ahead));
}

Pose pose_from_camera(const Camera *camera) {
    Lens lens = lens_from(camera, 1, 1);
    double pitch = asin(clamp_real(lens.forward.y, -1, 1));
    return (Pose){camera->eye,
                  {atan2(lens.right.z, -lens.right.x), clamp_real(pitch, -STEEPEST, STEEPEST)}};
}

// The target is far enough for a pose written to the millimetre to keep its direction.
Camera pose_camera(Pose pose, double fov) {
    return (Camera){pose.eye, vec3_add(pose.eye, combine(pose.heading, 0, 100)), fov};
}

static double land_below(const Terrain *terrain, Vec3 point) {
    return terrain_height(terrain, (PointXZ){point.x, point.z});
}

void pose_clear_land(Pose *pose, const Terrain *terrain) {
    pose->eye.y = clamp_real(pose->eye.y, land_below(terrain, pose->eye) + LOWEST_EYE, HIGHEST_EYE);
}

void pose_fly(Pose *pose, const Terrain *terrain, Steering steering, double speed_factor,
              double seconds) {
    Vec3 direction = combine(pose->heading, steering.right, steering.ahead);
    direction.y += steering.up;
    double clearance = max_real(pose->eye.y - land_below(terrain, pose->eye), 0);
    double speed = (10 + 0.5 * clearance) * speed_factor * (steering.fast ? 5 : 1);
    pose->eye = vec3_add(pose->eye, vec3_scale(at_most_unit(direction), speed * seconds));
    pose_clear_land(pose, terrain);
}

Pose orbit_pose(Orbit orbit) {
    return (Pose){vec3_sub(orbit.pivot, combine(orbit.heading, 0, orbit.distance)), orbit.heading};
}

Orbit orbit_from_pose(Pose pose, const Terrain *terrain, double farthest) {
    double to_land =
        terrain_ray_distance(terrain, pose.eye, heading_forward(pose.heading), farthest);
    double distance = max_real(min_real(to_land, farthest), NEAREST_ORBIT);
    return (Orbit){vec3_add(pose.eye, combine(pose.heading, 0, distance)), distance, pose.heading};
}

void orbit_turn(Orbit *orbit, double right, double up) {
    heading_turn(&orbit->heading, right, up);
    orbit->heading.pitch = min_real(orbit->heading.pitch, radians(-3));
}

void orbit_zoom(Orbit *orbit, double notches) {
    orbit->distance = clamp_real(orbit->distance * pow(0.85, notches), NEAREST_ORBIT, HIGHEST_EYE);
}

void orbit_pan(Orbit *orbit, const Terrain *terrain, double right, double ahead) {
    Vec3 slide = combine((Heading){.yaw = orbit->heading.yaw}, right, ahead);
    double before = land_below(terrain, orbit->pivot);
    orbit->pivot = vec3_add(orbit->pivot, vec3_scale(slide, orbit->distance));
    orbit->pivot.y += land_below(terrain, orbit->pivot) - before;
}

void orbit_glide(Orbit *orbit, Orbit goal, double seconds) {
    double share = 1 - exp(-seconds / GLIDE_SECONDS);
    orbit->pivot = vec3_lerp(orbit->pivot, goal.pivot, share);
    orbit->distance = lerp(orbit->distance, goal.distance, share);
    orbit->heading.yaw = lerp(orbit->heading.yaw, goal.heading.yaw, share);
    orbit->heading.pitch = lerp(orbit->heading.pitch, goal.heading.pitch, share);
    double gap = vec3_length(vec3_sub(orbit_pose(*orbit).eye, orbit_pose(goal).eye)) +
                 vec3_length(vec3_sub(orbit->pivot, goal.pivot));
    if (gap < 1e-4 * goal.distance) {
        *orbit = goal;
    }
}
