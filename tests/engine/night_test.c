// Lamplight, from the street to the stratosphere.
#include "engine/rig.h"

#include <criterion/criterion.h>

static Rig rig;
static Shot reference, shot;

static void open_metro(int size) {
    rig_open(&rig, 10);
    CityOptions options = city_options_for_layout(city_options_default(), LAYOUT_METRO);
    options.width = options.depth = size;
    rig_set_city(&rig, &options);
    rig.step.settings.hour = 23;
    rig.step.settings.traffic = 0;
}

static void close_rig(void) {
    rig_close(&rig);
}

TestSuite(night, .fini = close_rig);

static void look_down(double x, double z, double height, Shot *into) {
    rig_look(&rig, (Vec3){x, height, z + height / 1000}, (Vec3){x, 0, z});
    rig_shoot(&rig, into);
}

// The red that this share of the pixels stays under.
static int red_quantile(const Shot *picture, double share) {
    int counts[UINT8_MAX + 1] = {0}, red = 0;
    for (size_t i = 0; i < sizeof picture->rgb; i += 3) {
        counts[picture->rgb[i]]++;
    }
    for (int below = counts[0]; below < share * RIG_PIXELS; below += counts[++red]) {
    }
    return red;
}

static double mean_red(const Shot *picture) {
    double sum = 0;
    for (size_t i = 0; i < sizeof picture->rgb; i += 3) {
        sum += picture->rgb[i];
    }
    return sum / RIG_PIXELS;
}

Test(night, a_distant_metro_is_as_bright_as_its_boxes) {
    open_metro(2500);
    rig.step.camera.fov = 25;
    look_down(3750, 3750, 9000, &shot);
    rig.step.settings.strategy.detail = DETAIL_BOX;
    rig_shoot(&rig, &reference);
    cr_expect_geq(red_quantile(&shot, 0.99), 0.9 * red_quantile(&reference, 0.99));
    cr_expect_gt(red_quantile(&shot, 0.99), 70);
}

// With ever fewer pixels, boxes turn into patches and summaries, and the light map grows coarser.
Test(night, a_town_keeps_its_brightness_through_every_form) {
    open_metro(2500);
    rig.step.camera.fov = 40;
    look_down(3750, 3750, 4000, &reference);
    for (int step = 1; pow(0.7, step) >= MIN_SCALE; step++) {
        double scale = pow(0.7, step);
        rig.step.settings.scale = scale;
        rig_shoot(&rig, &shot);
        cr_expect_float_eq(mean_red(&shot) / mean_red(&reference), 1, 0.12, "%g at scale %g",
                           mean_red(&shot) / mean_red(&reference), scale);
    }
}

Test(night, avenues_are_lit_and_the_river_under_them_is_not) {
    open_metro(500);
    int wet = 0;
    for (int z = 0; z < 1500; z += 3) {
        PointXZ beside_bridge = {618 + 14, z};
        if (city_ground_at(rig.city, beside_bridge).cover == COVER_WATER && ++wet == 12) {
            look_down(beside_bridge.x, z, 4, &shot);
            cr_expect_lt(red_quantile(&shot, 1), 25);
        }
    }
    cr_expect_geq(wet, 12);
    look_down(618, 500, 4, &shot);
    cr_expect_gt(red_quantile(&shot, 0.5), 50);
}

Test(night, fields_are_as_dark_within_the_rim_as_beyond_it) {
    open_metro(2500);
    look_down(200, 200, 200, &shot);
    look_down(-200, -200, 200, &reference);
    cr_expect_float_eq(mean_red(&shot), mean_red(&reference), 6);
}

Test(night, culling_never_changes_the_light) {
    open_metro(700);
    for (int height = 2; height < 1000; height *= 20) {
        rig_look(&rig, (Vec3){618, height, 300}, (Vec3){900, 10, 1000});
        rig.step.settings.strategy.cull = CULL_NONE;
        rig_shoot(&rig, &reference);
        rig.step.settings.strategy.cull = CULL_OCCLUSION;
        rig_shoot(&rig, &shot);
        cr_expect_eq(differing_pixels(&reference, &shot), 0, "from %d m", height);
    }
    rig_shoot(&rig, &shot);
    cr_expect_eq(shot.stats.meshes_built, 0, "a warm frame builds nothing");
}
