#include "frame/regen.h"

#include <criterion/criterion.h>

Test(regen, off_only_ages_the_city) {
    Generation generation = regen_at((Regen){REGEN_OFF, 0}, 75, 2.5);
    cr_assert(generation.number == 0 && generation.age == 2.5);
}

Test(regen, every_frame_is_a_still_city_and_wraps) {
    Generation generation = regen_at((Regen){REGEN_FRAME, 0}, (1ULL << 32) + 7, 2.5);
    cr_assert(generation.number == 7 && generation.age == STILL_CITY_AGE);
}

Test(regen, a_period_starts_on_its_own_frame) {
    for (uint32_t frame = 0; frame < 100000; frame++) {
        Generation generation = regen_at((Regen){REGEN_PERIOD, 0.1}, frame, frame / 30.0);
        cr_assert_eq(generation.number, frame / 3, "frame %u", frame);
        cr_assert_float_eq(generation.age, frame % 3 / 30.0, 1e-9);
    }
}
