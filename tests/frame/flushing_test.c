#include "frame/flushing.h"

#include <criterion/criterion.h>

static int flushes(uint64_t draws, uint64_t triangles_each) {
    int count = 0;
    for (uint64_t draw = 0; draw < draws; draw++) {
        count += flush_is_due(draw * triangles_each, triangles_each);
    }
    return count;
}

Test(flushing, starts_soon_in_a_light_frame_and_stays_rare_in_a_heavy_one) {
    cr_expect_eq(flushes(30, 1000), 3);
    cr_expect_eq(flushes(1000, 1000), 8 + 28);
    cr_expect_eq(flushes(100000, 10), 8 + 28);
}
