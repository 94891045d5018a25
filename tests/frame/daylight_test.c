#include "frame/daylight.h"

#include <criterion/criterion.h>

Test(daylight, the_sun_rises_in_the_east_and_passes_on_the_side_asked_for) {
    for (int mirrored = 0; mirrored <= 1; mirrored++) {
        cr_expect_gt(daylight_at(7, mirrored).to_sun.x, 0.5);
        cr_expect_lt(daylight_at(19, mirrored).to_sun.x, -0.5);
    }
    cr_expect_lt(daylight_at(13, false).to_sun.z, -0.4);
    cr_expect_gt(daylight_at(13, true).to_sun.z, 0.4);
}
