// What the qualities above low add.
#include "engine/rig.h"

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
