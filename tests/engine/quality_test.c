// What the qualities above low add.
#include "base/numbers.h"
#include "engine/rig.h"
#include "frame/far_layer.h"

#include <criterion/criterion.h>

static Rig rig;
static Shot reference, shot;

static void open_metro(void) {
    rig_open(&rig, 1);
    CityOptions metro = city_options_for_layout(city_options_default(), LAYOUT_METRO);
    rig_set_city(&rig, &metro);
    rig.step.settings.quality = QUALITY_MEDIUM;
}

static void close_rig(void) {
    rig_close(&rig);
}

TestSuite(quality, .init = open_metro, .fini = close_rig);

static double difference_at(Quality quality) {
    rig.step.settings.quality = quality;
    rig_shoot(&rig, &shot);
    return reduced_difference(&reference, &shot);
}

Test(quality, medium_looks_like_high_and_low_does_not) {
    rig_look(&rig, (Vec3){330, 40, 800}, (Vec3){430, 16, 700});
    rig.step.settings.hour = 17;
    rig.step.settings.quality = QUALITY_HIGH;
    rig_shoot(&rig, &reference);
    double medium = difference_at(QUALITY_MEDIUM), low = difference_at(QUALITY_LOW);
    cr_expect(medium < 0.015 && medium < low / 3, "%f against %f", medium, low);
}

// Another hour makes the shadow maps start afresh.
static void expect_the_same_from_fresh_maps(int step) {
    rig_shoot(&rig, &shot);
    rig.step.settings.hour -= 1;
    rig_shoot(&rig, &reference);
    rig.step.settings.hour += 1;
    rig_shoot(&rig, &reference);
    cr_expect_eq(differing_pixels(&reference, &shot), 0, "step %d", step);
}

Test(quality, kept_shadow_maps_save_triangles_and_change_no_pixel) {
    enum { STEPS = 12 };
    rig.step.settings.traffic = 1;
    int saving = 0;
    for (int step = 0; step < STEPS; step++) {
        Vec3 eye = {330 + 2.3 * step, 25, 800 - 1.7 * step};
        rig_look(&rig, eye, vec3_add(eye, (Vec3){100, -20, -100 + 3 * step}));
        rig.step.settings.traffic_time = step;
        rig.step.settings.cutaway = step == STEPS - 1 ? 1 : NO_CUTAWAY;
        expect_the_same_from_fresh_maps(step);
        saving += shot.stats.triangles < reference.stats.triangles;
    }
    cr_expect_gt(saving, STEPS / 2);
    city_reseed(rig.city, 2);
    expect_the_same_from_fresh_maps(STEPS);
}

// Between the greenest and the least green pixel of a part of the picture.
static int spread_within(PixelRect part) {
    int least = UINT8_MAX, most = 0;
    for (int y = part.y0; y < part.y1; y++) {
        for (int x = part.x0; x < part.x1; x++) {
            int green = shot.rgb[(y * RIG_WIDTH + x) * 3 + 1];
            least = min_int(least, green);
            most = max_int(most, green);
        }
    }
    return most - least;
}

Test(quality, stair_rails_leave_no_smudges_on_the_wall_behind_them) {
    rig_look(&rig, (Vec3){411.6, 4.6, 731.5}, (Vec3){416, 4.2, 727});
    rig.step.camera.fov = 32;
    rig_shoot(&rig, &shot);
    int spread = spread_within((PixelRect){189, 30, 200, 70});
    cr_expect_lt(spread, 25, "%d", spread);
}

Test(quality, water_mirrors_a_bridges_underside_without_streaks) {
    rig_look(&rig, (Vec3){560, 22, 750}, (Vec3){620, 1, 728});
    rig.step.camera.fov = 45;
    rig.step.settings.hour = 17;
    rig_shoot(&rig, &shot);
    int spread = spread_within((PixelRect){244, 118, 280, 124});
    cr_expect_lt(spread, 10, "%d", spread);
}
