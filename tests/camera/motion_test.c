#include "camera/motion.h"

#include "base/hash.h"
#include "base/numbers.h"

#include <criterion/criterion.h>

static Camera pose(MotionKind kind, CityOptions options, double seconds) {
    City *city = city_create(&options, NULL);
    cr_assert_not_null(city);
    Camera camera = motion_camera(&(Motion){.kind = kind, .fov = 60}, city, 1, seconds);
    city_destroy(city);
    return camera;
}

static void expect_near(Vec3 got, Vec3 wanted) {
    cr_expect_lt(vec3_length(vec3_sub(got, wanted)), 1e-4, "got %g,%g,%g, not %g,%g,%g", got.x,
                 got.y, got.z, wanted.x, wanted.y, wanted.z);
}

static Vec3 gaze(Camera camera) {
    return vec3_unit(vec3_sub(camera.target, camera.eye));
}

Test(motion, aerial_circles_the_centre_in_a_minute) {
    Camera start = pose(MOTION_AERIAL, city_options_default(), 0);
    expect_near(start.eye, (Vec3){550, 150, 750});
    expect_near(gaze(start), (Vec3){0.906308, -0.422618, 0});
    Camera quarter = pose(MOTION_AERIAL, city_options_default(), 15);
    expect_near(quarter.eye, (Vec3){750, 150, 550});
    expect_near(gaze(quarter), (Vec3){0, -0.422618, 0.906308});
}

Test(motion, overview_stands_off_by_the_longer_side) {
    CityOptions options = city_options_default();
    options.width = 100;
    Camera camera = pose(MOTION_OVERVIEW, options, 0);
    expect_near(camera.eye, (Vec3){150 - 1650, 1500, 750});
    expect_near(camera.target, (Vec3){150, 0, 750});
}

typedef struct Watch {
    Lens lens;
    int around_eye, cropped;
} Watch;

static bool watch_building(void *context, const Building *building) {
    Watch *watch = context;
    Bounds bounds = building_bounds(building);
    Vec3 eye = watch->lens.eye;
    watch->around_eye += eye.x > bounds.min.x && eye.x < bounds.max.x && eye.z > bounds.min.z &&
                         eye.z < bounds.max.z && eye.y < bounds.max.y;
    for (int corner = 0; corner < 8; corner++) {
        Vec3 pixel = lens_project(&watch->lens, (Vec3){corner & 1 ? bounds.max.x : bounds.min.x,
                                                       corner & 2 ? bounds.max.y : bounds.min.y,
                                                       corner & 4 ? bounds.max.z : bounds.min.z});
        watch->cropped +=
            !(pixel.z > 0 && pixel.x >= 0 && pixel.x <= 16 && pixel.y >= 0 && pixel.y <= 9);
    }
    return true;
}

static Watch watch_city(City *city, MotionKind kind, int seconds) {
    Camera camera = motion_camera(&(Motion){.kind = kind, .fov = 60}, city, 1, seconds);
    Watch watch = {.lens = lens_from(&camera, 16, 9)};
    cr_assert(city_walk(city, &(CityWalk){.visit = watch_building, .context = &watch}, NULL));
    return watch;
}

Test(motion, aerial_is_never_inside_and_overview_crops_nothing) {
    static const int SIZE_AND_FLOORS[][3] = {
        {300, 50, 100}, {100, 1, 200}, {24, 200, 200}, {160, 1, 55}, {26, 1, 19}};
    for (size_t i = 0; i < 2 * COUNT_OF(SIZE_AND_FLOORS); i++) {
        CityOptions options = city_options_default();
        options.width = options.depth = SIZE_AND_FLOORS[i / 2][0];
        options.floors = (Range){SIZE_AND_FLOORS[i / 2][1], SIZE_AND_FLOORS[i / 2][2]};
        options.seed = 1 + i % 2;
        City *city = city_create(&options, NULL);
        for (int seconds = 0; seconds < 60; seconds++) {
            cr_assert_eq(watch_city(city, MOTION_AERIAL, seconds).around_eye, 0, "case %zu", i);
            cr_assert_eq(watch_city(city, MOTION_OVERVIEW, seconds).cropped, 0, "case %zu", i);
        }
        city_destroy(city);
    }
}

Test(motion, neither_moves_where_there_is_room) {
    CityOptions options = city_options_default();
    options.floors.max = 49;
    expect_near(pose(MOTION_AERIAL, options, 0).eye, (Vec3){550, 150, 750});
    options.floors.max = 200;
    expect_near(pose(MOTION_OVERVIEW, options, 0).eye, (Vec3){-900, 1500, 750});
    options.width = options.depth = 60; // all within the circle
    expect_near(pose(MOTION_AERIAL, options, 0).eye, (Vec3){-110, 150, 90});
    options = city_options_default();
    options.width = options.depth = 30; // 19 storeys would be cropped, but it has none
    expect_near(pose(MOTION_OVERVIEW, options, 0).eye, (Vec3){-54, 90, 45});
}

Test(motion, street_drives_down_the_avenue_nearest_the_centre) {
    static const int WIDTH_AND_METRES[][2] = {{500, 618}, {600, 930}, {150, 306}, {102, 306}};
    CityOptions options = city_options_default();
    for (size_t i = 0; i < COUNT_OF(WIDTH_AND_METRES); i++) {
        options.width = WIDTH_AND_METRES[i][0];
        Camera camera = pose(MOTION_STREET, options, 2);
        expect_near(camera.eye, (Vec3){WIDTH_AND_METRES[i][1], 1.7, 395});
        expect_near(gaze(camera), (Vec3){0, 0, 1});
    }
}

Test(motion, street_takes_the_edge_road_where_there_is_no_avenue) {
    CityOptions cases[3] = {city_options_default(), city_options_default(), city_options_default()};
    cases[0].width = 100;
    cases[1].district = 0;
    cases[2].avenue = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Camera camera = pose(MOTION_STREET, cases[i], 0);
        expect_near(camera.eye, (Vec3){3, 1.7, 375});
        expect_near(gaze(camera), (Vec3){0.342020, 0, 0.939693});
    }
}

static Camera on_path(Keyframe *keys, size_t count, double seconds) {
    CityOptions options = city_options_default();
    City *city = city_create(&options, NULL);
    Motion motion = {.kind = MOTION_PATH, .fov = 60, .path = &(Path){keys, count, count}};
    Camera camera = motion_camera(&motion, city, 1, seconds);
    city_destroy(city);
    return camera;
}

Test(motion, a_path_holds_at_its_ends) {
    Keyframe keys[] = {{2, {0, 50, 0}, .target = {150, 0, 150}},
                       {8, {300, 20, 90}, .target = {10, 0, 20}}};
    expect_near(on_path(keys, 2, 0).eye, keys[0].eye);
    expect_near(on_path(keys, 2, 5).eye, (Vec3){150, 35, 45});
    expect_near(on_path(keys, 2, 99).target, keys[1].target);
    expect_near(on_path(keys, 1, 5).eye, keys[0].eye);
}

Test(motion, a_path_with_uneven_times_is_smooth_and_never_overshoots) {
    Keyframe keys[40];
    double time = 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        uint64_t random = mix(7, i);
        time += random >> 63 ? 0.1 : pick(random, 1, 30);
        Vec3 eye = {(double)i * 10, pick(random >> 21, 1, 100), pick(random >> 42, -9, 9)};
        keys[i] = (Keyframe){.time = time, .eye = eye};
    }
    for (size_t i = 0; i + 1 < COUNT_OF(keys); i++) {
        Vec3 at = on_path(keys, COUNT_OF(keys), keys[i].time).eye;
        expect_near(at, keys[i].eye);
        Vec3 before = on_path(keys, COUNT_OF(keys), keys[i].time - 1e-7).eye;
        Vec3 after = on_path(keys, COUNT_OF(keys), keys[i].time + 1e-7).eye;
        Vec3 speed_change = vec3_scale(vec3_sub(vec3_sub(after, at), vec3_sub(at, before)), 1e7);
        cr_expect_lt(vec3_length(speed_change), 0.02);
        for (int step = 1; step < 20; step++) {
            double seconds = lerp(keys[i].time, keys[i + 1].time, step / 20.0);
            Vec3 eye = on_path(keys, COUNT_OF(keys), seconds).eye;
            cr_expect(eye.x > keys[i].eye.x && eye.x < keys[i + 1].eye.x);
            cr_expect_leq((eye.y - keys[i].eye.y) * (eye.y - keys[i + 1].eye.y), 0);
        }
    }
}
