#include "camera/pilot.h"

#include <criterion/criterion.h>

static double distance(Vec3 a, Vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

static const Terrain FLAT;
static const Camera CAMERA = {{10, 30, 20}, {40, 0, -20}, 60};

Test(pilot, taking_over_keeps_the_picture) {
    const Camera cameras[] = {CAMERA, {{5, 50, 5}, {5, 0, 5}, 60}, {{0, 2, 0}, {-9, 7, 1}, 60}};
    for (int i = 0; i < 3; i++) {
        Lens before = lens_from(&cameras[i], 1, 1);
        Orbit orbit = orbit_from_pose(pose_from_camera(&cameras[i]), &FLAT, 100);
        Camera camera = pose_camera(orbit_pose(orbit), 60);
        Lens after = lens_from(&camera, 1, 1);
        cr_assert_lt(distance(after.eye, before.eye), 1e-9);
        cr_assert_lt(distance(after.forward, before.forward), 0.011);
        cr_assert_lt(distance(after.right, before.right), 1e-9);
    }
}

Test(pilot, right_is_the_right_of_the_picture_and_the_ground_stops_a_dive) {
    Lens lens = lens_from(&CAMERA, 1, 1);
    Pose pose = pose_from_camera(&CAMERA);
    pose_fly(&pose, &FLAT, (Steering){.right = 1}, 1, 1);
    cr_assert_lt(distance(vec3_unit(vec3_sub(pose.eye, CAMERA.eye)), lens.right), 1e-9);
    heading_turn(&pose.heading, 0.1, 0);
    cr_assert_gt(vec3_dot(heading_forward(pose.heading), lens.right), 0.05);
    pose_fly(&pose, &FLAT, (Steering){.up = -1}, 1, 100);
    cr_assert_gt(pose.eye.y, 0);
}

Test(pilot, an_orbit_circles_the_ground_in_view_and_glides_at_any_frame_rate) {
    Orbit start = orbit_from_pose(pose_from_camera(&CAMERA), &FLAT, 1000), goal = start;
    cr_assert_lt(distance(start.pivot, CAMERA.target), 1e-9);
    orbit_turn(&goal, 2, 5);
    cr_assert_gt(orbit_pose(goal).eye.y, 0);
    Orbit slow = start, fast = start;
    orbit_glide(&slow, goal, 0.1);
    for (int i = 0; i < 10; i++) {
        orbit_glide(&fast, goal, 0.01);
    }
    cr_assert_lt(distance(orbit_pose(slow).eye, orbit_pose(fast).eye), 1e-9);
    orbit_glide(&slow, goal, 1);
    cr_assert_eq(distance(orbit_pose(slow).eye, orbit_pose(goal).eye), 0);
}
