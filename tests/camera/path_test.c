#include "camera/motion.h"

#include "base/hash.h"
#include "base/numbers.h"

#include <criterion/criterion.h>

enum { FPS = 30 };

#define KEY(seconds, ...) KEY_AT(seconds, __VA_ARGS__, 150, 0, 150)
#define KEY_AT(seconds, x, y, z, ...)                                                              \
    {                                                                                              \
        .time = (seconds), .eye = {x, y, z}, .target = { __VA_ARGS__ }                             \
    }
#define PATH(keys) (&(Path){(keys), COUNT_OF(keys), 0})

static City *city;

static void build_city(void) {
    CityOptions options = city_options_default();
    city = city_create(&options, NULL);
}

static void free_city(void) {
    city_destroy(city);
}

TestSuite(path, .init = build_city, .fini = free_city);

static Motion along(const Path *path) {
    return (Motion){.kind = MOTION_PATH, .fov = 60, .path = path};
}

static Lens lens_at(const Path *path, double seconds) {
    Motion motion = along(path);
    Camera camera = motion_camera(&motion, city, 1, seconds);
    return lens_from(&camera, 16, 9);
}

static double degrees_between(Vec3 a, Vec3 b) {
    return atan2(vec3_length(vec3_cross(a, b)), vec3_dot(a, b)) * 180 / PI;
}

static double off_centre(const Path *path, double seconds, Vec3 target) {
    Lens lens = lens_at(path, seconds);
    return degrees_between(lens.forward, vec3_sub(target, lens.eye));
}

// The most that the bearing, which is also the roll, or the pitch changes from frame to frame.
static double fastest_turn(const Path *path) {
    double fastest = 0;
    for (int frame = -2; frame < path->items[path->count - 1].time * FPS + 2; frame++) {
        Lens a = lens_at(path, (double)frame / FPS);
        Lens b = lens_at(path, (frame + 1.0) / FPS);
        fastest = max_real(fastest, degrees_between(a.right, b.right));
        fastest = max_real(fastest, fabs(asin(a.forward.y) - asin(b.forward.y)) * 180 / PI);
    }
    return fastest;
}

static void expect_keys_met(const Path *path) {
    for (size_t i = 0; i < path->count; i++) {
        const Keyframe *key = &path->items[i];
        cr_expect_lt(vec3_length(vec3_sub(lens_at(path, key->time).eye, key->eye)), 1e-9);
        cr_expect_lt(off_centre(path, key->time, key->target), 0.001, "key %zu", i);
    }
}

Test(path, a_half_turn_is_even_and_keeps_its_pitch) {
    for (int drop = 0; drop <= 20; drop += 20) {
        Keyframe keys[] = {KEY_AT(0, 150, 80, 150, 250, 80 - drop, 150),
                           KEY_AT(4, 150, 80, 150, 50, 80 - drop, 150)};
        expect_keys_met(PATH(keys));
        cr_expect_leq(fastest_turn(PATH(keys)), 1.5 * 180 / (4 * FPS));
        Lens middle = lens_at(PATH(keys), 2);
        cr_expect_float_eq(middle.forward.x, 0, 1e-9);
        cr_expect_float_eq(middle.forward.y, -drop / hypot(100, drop), 1e-9);
    }
}

Test(path, tilting_to_or_from_straight_down_does_not_roll) {
    Keyframe down[] = {KEY(0, 50, 150, 150), KEY(2, 150, 150, 150)};
    Keyframe up[] = {KEY(0, 150, 150, 150), KEY(1, 150, 120, 150), KEY(3, 50, 150, 150)};
    const Path *paths[] = {PATH(down), PATH(up)};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        for (int frame = 0; frame < 4 * FPS; frame++) {
            cr_expect_float_eq(lens_at(paths[i], (double)frame / FPS).right.z, 1, 1e-6);
            cr_expect_lt(off_centre(paths[i], (double)frame / FPS, down[0].target), 0.001);
        }
    }
}

Test(path, a_flight_that_always_looks_down_has_north_at_the_top) {
    Keyframe keys[] = {KEY_AT(0, 0, 90, 0, 0, 0, 0), KEY_AT(2, 70, 90, 30, 70, 0, 30)};
    cr_expect_float_eq(lens_at(PATH(keys), 1).up.z, -1, 1e-6);
}

Test(path, a_shared_target_stays_in_the_centre) {
    Keyframe keys[] = {KEY(0, 0, 50, 150), KEY(3, 150, 90, 40), KEY(4.5, 260, 20, 150),
                       KEY(9, 100, 60, 300), KEY_AT(12, 0, 50, 300, 0, 0, 0)};
    for (int frame = 0; frame <= 9 * FPS; frame++) {
        cr_expect_lt(off_centre(PATH(keys), (double)frame / FPS, keys[0].target), 1e-6);
    }
    // The turn carries on past the key at which the target is let go.
    Vec3 before = lens_at(PATH(keys), 8.99).right, at = lens_at(PATH(keys), 9).right;
    Vec3 after = lens_at(PATH(keys), 9.01).right;
    cr_expect_lt(vec3_length(vec3_sub(vec3_sub(after, at), vec3_sub(at, before))),
                 0.1 * vec3_length(vec3_sub(at, before)));
}

Test(path, passing_over_the_target_takes_a_second_or_more) {
    static const double ASIDE[] = {0, 1e-7, 0.01, -0.3, 2, 10};
    static const double HEIGHTS[] = {150, 20, 1, 0};
    for (size_t i = 0; i < COUNT_OF(ASIDE) * COUNT_OF(HEIGHTS); i++) {
        double z = 150 + ASIDE[i % COUNT_OF(ASIDE)];
        double y = HEIGHTS[i / COUNT_OF(ASIDE)];
        Keyframe two[] = {KEY(0, 50, y, z), KEY(4, 270, y, z)};
        Keyframe on_top[] = {KEY(0, 50, y, z), KEY(2, 150, y, z), KEY(4, 250, y, z)};
        Keyframe just_before[] = {KEY(0, 50, y, z), KEY(2, 147, y, z), KEY(4, 250, y, z)};
        Keyframe hovering[] = {KEY(0, 50, y, z), KEY(2, 150, y, z), KEY(9, 150, y, z),
                               KEY(11, 250, y, z)};
        const Path *paths[] = {PATH(two), PATH(just_before), PATH(on_top), PATH(hovering)};
        for (size_t n = 0; n < (y > 0 ? COUNT_OF(paths) : 2); n++) {
            cr_expect_leq(fastest_turn(paths[n]), 1.05 * 180 / FPS, "path %zu, %g up, z %g", n, y,
                          z);
            if (y > 1) {
                expect_keys_met(paths[n]);
            }
        }
    }
}

Test(path, so_it_does_with_a_key_for_every_frame) {
    Keyframe keys[4 * FPS];
    for (int i = 0; i < 4 * FPS; i++) {
        keys[i] = (Keyframe)KEY((double)i / FPS, 90.5 + i, 100, 150);
    }
    cr_expect_leq(fastest_turn(PATH(keys)), 1.05 * 180 / FPS);
    cr_expect_lt(off_centre(PATH(keys), 1, keys[0].target), 1e-6);
}

Test(path, keys_that_ask_for_a_quick_turn_get_it) {
    Keyframe keys[] = {KEY(0, 50, 9, 150), KEY(0.2, 150, 9, 50), KEY(0.4, 250, 9, 150),
                       KEY_AT(0.5, 250, 9, 150, 400, 9, 150)};
    expect_keys_met(PATH(keys));
}

Test(path, any_mix_of_keys_is_met_without_a_jump) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        Keyframe keys[6];
        Vec3 target = {0};
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            uint64_t random = mix(seed, i);
            if (random >> 62 == 0) {
                target = (Vec3){40.0 * pick(mix(random, 1), -1, 1), 0, 0};
            }
            Vec3 eye = {40.0 * pick(mix(random, 2), -1, 1), pick(mix(random, 3), 30, 90),
                        40.0 * pick(mix(random, 4), -1, 1)};
            keys[i] = (Keyframe){.time = 2.5 * (double)i, .eye = eye, .target = target};
        }
        expect_keys_met(PATH(keys));
        cr_expect_leq(fastest_turn(PATH(keys)), 1.05 * 180 / FPS, "seed %d", (int)seed);
    }
}

Test(path, fov_and_hour_pass_over_keys_without_them_unless_they_are_fixed) {
    Keyframe keys[] = {KEY(0, 0, 9, 0), KEY(2, 9, 9, 0), KEY(3, 20, 9, 0), KEY(6, 30, 9, 0)};
    Motion motion = along(PATH(keys));
    cr_expect_eq(motion_camera(&motion, city, 1, 4).fov, 60);
    cr_expect_eq(motion_hour(&motion, 15.5, 4), 15.5);
    keys[1].fov = 80, keys[1].hour = 22, keys[1].has_hour = true;
    keys[3].fov = 20, keys[3].hour = 4, keys[3].has_hour = true;
    static const double TIME_FOV_HOUR[][3] = {{0, 80, 22}, {2, 80, 22}, {4, 50, 1}, {7, 20, 4}};
    for (size_t i = 0; i < COUNT_OF(TIME_FOV_HOUR); i++) {
        const double *row = TIME_FOV_HOUR[i];
        cr_expect_float_eq(motion_camera(&motion, city, 1, row[0]).fov, row[1], 1e-9);
        cr_expect_float_eq(motion_hour(&motion, 15.5, row[0]), row[2], 1e-9);
    }
    motion.fixed_fov = motion.fixed_hours = true;
    motion.hours_passing = 9;
    cr_expect_eq(motion_camera(&motion, city, 1, 4).fov, 60);
    cr_expect_float_eq(motion_hour(&motion, 17, 2), 20, 1e-9);
    cr_expect_float_eq(motion_hour(&motion, 17, 60), 2, 1e-9);
}
