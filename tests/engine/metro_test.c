// What holds for the grid's pictures holds for a metro's.
#include "camera/motion.h"
#include "engine/rig.h"

#include <criterion/criterion.h>

static Rig rig;
static Shot reference, shot;

static void set_metro(int size, int hills) {
    CityOptions options = city_options_for_layout(city_options_default(), LAYOUT_METRO);
    options.width = options.depth = size;
    options.hills = hills;
    rig_set_city(&rig, &options);
}

static void open_rig(void) {
    rig_open(&rig, 1);
}

static void close_rig(void) {
    rig_close(&rig);
}

TestSuite(metro_pictures, .init = open_rig, .fini = close_rig);

static void follow(MotionKind kind, double seconds) {
    rig.step.camera = motion_camera(&(Motion){.kind = kind, .fov = DEFAULT_FOV}, rig.city,
                                    city_options(rig.city)->seed, seconds);
}

Test(metro_pictures, every_batch_mode_gives_the_same_pixels) {
    set_metro(110, 0);
    for (MotionKind kind = MOTION_STREET; kind <= MOTION_AERIAL; kind++) {
        follow(kind, 0);
        for (Merge merge = 0; merge < MERGE_COUNT; merge++) {
            rig_expect_batches_agree(&rig, merge, merge == MERGE_RUNS ? DETAIL_AUTO : DETAIL_SHELL);
        }
    }
}

Test(metro_pictures, merge_levels_differ_in_few_pixels) {
    set_metro(110, 0);
    for (MotionKind kind = MOTION_STREET; kind <= MOTION_AERIAL; kind++) {
        follow(kind, 0);
        rig.step.settings.strategy.detail = DETAIL_SHELL;
        for (Merge merge = 0; merge < MERGE_COUNT; merge++) {
            rig.step.settings.strategy.merge = merge;
            rig_shoot(&rig, merge == MERGE_NONE ? &reference : &shot);
            cr_expect(merge == MERGE_NONE ||
                          differing_pixels(&reference, &shot) <= RIG_PIXELS / 1000,
                      "%s, %s: %d pixels", MOTION_NAMES[kind], MERGE_NAMES[merge],
                      differing_pixels(&reference, &shot));
        }
    }
}

static void expect_culling_changes_nothing(void) {
    for (int seconds = 0; seconds < 300; seconds += 50) {
        follow(MOTION_TOUR, seconds);
        rig.step.settings.strategy.cull = CULL_FRUSTUM;
        rig_shoot(&rig, &reference);
        rig.step.settings.strategy.cull = CULL_OCCLUSION;
        rig_shoot(&rig, &shot);
        cr_expect_eq(differing_pixels(&reference, &shot), 0, "%d s", seconds);
    }
}

Test(metro_pictures, culling_never_changes_the_picture) {
    set_metro(500, 0);
    expect_culling_changes_nothing();
}

static void expect_automatic_detail_keeps_the_picture(void) {
    for (MotionKind kind = MOTION_TOUR; kind <= MOTION_OVERVIEW; kind++) {
        follow(kind, 0);
        for (Shade shade = SHADE_LIT; shade <= SHADE_MASK; shade++) {
            rig.step.settings.shade = shade;
            rig.step.settings.strategy.detail = DETAIL_BOX;
            rig_shoot(&rig, &reference);
            rig.step.settings.strategy.detail = DETAIL_AUTO;
            rig_shoot(&rig, &shot);
            double difference = reduced_difference(&reference, &shot);
            cr_expect_lt(difference, shade == SHADE_LIT ? 0.02 : 0.01, "%s, %s: %f",
                         MOTION_NAMES[kind], SHADE_NAMES[shade], difference);
        }
    }
}

Test(metro_pictures, automatic_detail_keeps_the_picture) {
    set_metro(500, 0);
    expect_automatic_detail_keeps_the_picture();
}

Test(metro_pictures, all_that_holds_among_hills_too) {
    set_metro(900, 200);
    expect_culling_changes_nothing();
    expect_automatic_detail_keeps_the_picture();
    rig.step.settings.shade = SHADE_LIT;
    set_metro(110, 40);
    follow(MOTION_AERIAL, 0);
    rig_expect_batches_agree(&rig, MERGE_RUNS, DETAIL_AUTO);
}

Test(metro_pictures, a_hill_hides_what_is_behind_it) {
    set_metro(1200, 400);
    uint64_t seen[2] = {0};
    for (int pose = 0; pose < 12; pose++) {
        Vec3 eye = {300 * pose, 0, pose % 2 ? -900 : 4500};
        eye.y = terrain_height(city_terrain(rig.city), (PointXZ){eye.x, eye.z}) + 5;
        rig_look(&rig, eye, (Vec3){1800, eye.y, 1800});
        for (int i = 0; i < 2; i++) {
            rig.step.settings.strategy.cull = i ? CULL_OCCLUSION : CULL_FRUSTUM;
            rig_shoot(&rig, i ? &shot : &reference);
            seen[i] += (i ? &shot : &reference)->stats.far_buildings;
        }
        cr_expect_eq(differing_pixels(&reference, &shot), 0, "pose %d", pose);
    }
    cr_expect_lt(seen[1], seen[0]);
}
