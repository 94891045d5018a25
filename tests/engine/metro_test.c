// What holds for the grid's pictures holds for a metro's.
#include "camera/motion.h"
#include "engine/rig.h"

#include <criterion/criterion.h>

static Rig rig;
static Shot reference, shot;

static void set_metro(int size) {
    CityOptions options = city_options_for_layout(city_options_default(), LAYOUT_METRO);
    options.width = options.depth = size;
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
    set_metro(110);
    for (MotionKind kind = MOTION_STREET; kind <= MOTION_AERIAL; kind++) {
        follow(kind, 0);
        for (Merge merge = 0; merge < MERGE_COUNT; merge++) {
            rig_expect_batches_agree(&rig, merge, merge == MERGE_RUNS ? DETAIL_AUTO : DETAIL_SHELL);
        }
    }
}

Test(metro_pictures, merge_levels_differ_in_few_pixels) {
    set_metro(110);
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

Test(metro_pictures, culling_never_changes_the_picture) {
    set_metro(500);
    for (int seconds = 0; seconds < 300; seconds += 50) {
        follow(MOTION_TOUR, seconds);
        rig.step.settings.strategy.cull = CULL_FRUSTUM;
        rig_shoot(&rig, &reference);
        rig.step.settings.strategy.cull = CULL_OCCLUSION;
        rig_shoot(&rig, &shot);
        cr_expect_eq(differing_pixels(&reference, &shot), 0, "%d s", seconds);
    }
}

Test(metro_pictures, automatic_detail_keeps_the_picture) {
    set_metro(500);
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
