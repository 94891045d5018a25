#include "city/helpers.h"
#include "city/literal_rule.h"
#include "layout/packing.h"

#include <criterion/criterion.h>

Test(placement, random_numbers_are_splitmix64) {
    cr_assert_eq(mix(0, 0), 0xE220A8397B1DCDAFU);
    cr_assert_eq(pick(0, 3, 9), 3);
    cr_assert_eq(pick(UINT64_MAX, 3, 9), 9);
}

// Returns the number of lots.
static size_t expect_literal_lots(const CityOptions *options, int i, int j) {
    LotList literal = {0}, fast = {0};
    cr_assert(literal_place_district(options, i, j, &literal));
    for (int vectors = 0; vectors <= 1; vectors++) {
        cr_assert(packing_allow_vectors(vectors) <= vectors);
        fast.count = 0;
        cr_assert(place_district(options, i, j, &fast));
        cr_assert(same_lots(&literal, &fast),
                  "vectors %d, seed %u, %dx%d, district %d, road %d, lot %d:%d", vectors,
                  options->seed, options->width, options->depth, options->district, options->road,
                  options->lot.min, options->lot.max);
    }
    size_t count = fast.count;
    array_free(&literal);
    array_free(&fast);
    return count;
}

static CityOptions draw_options(Draws *draws, int least_lot) {
    CityOptions options = city_options_default();
    options.seed = (uint32_t)mix(draws->stream, draws->used);
    options.road = draw(draws, 0, 3) ? draw(draws, 1, 3) : draw(draws, 1, MAX_ROAD);
    options.lot.max = draw(draws, least_lot, draw(draws, 0, 1) ? 20 : MAX_LOT_CELLS);
    options.lot.min = draw(draws, 0, 1) ? 1 : draw(draws, 1, options.lot.max);
    options.floors.max = draw(draws, 1, MAX_FLOORS);
    options.floors.min = draw(draws, 1, options.floors.max);
    return options;
}

Test(placement, small_and_clipped_districts_follow_the_literal_rule) {
    Draws draws = {.stream = 1};
    size_t lots = 0;
    for (int n = 0; n < 600; n++) {
        CityOptions options = draw_options(&draws, 1);
        options.district = draw(&draws, 1, min_int(12 * options.lot.max, 130));
        options.avenue = draw(&draws, 0, 5);
        int i = draw(&draws, 0, 3), j = draw(&draws, 0, 3), pitch = district_grid(&options).pitch;
        options.width = i * pitch + draw(&draws, 1, 3 * pitch);
        options.depth = j * pitch + draw(&draws, 1, 3 * pitch);
        lots += expect_literal_lots(&options, i, j);
    }
    cr_assert_gt(lots, 5000);
}

// Sides on and around the words, the vectors and the change of method at 255 cells.
Test(placement, large_districts_follow_the_literal_rule) {
    static const int sides[] = {63, 64, 65, 128, 254, 255, 256, 257, 320, 512, 700};
    Draws draws = {.stream = 2};
    size_t lots = 0;
    for (size_t n = 0; n < 8 * COUNT_OF(sides); n++) {
        CityOptions options = draw_options(&draws, 12);
        int side = sides[n % COUNT_OF(sides)] + options.road;
        int other = side < 250 ? 300 : draw(&draws, 20, 200);
        options.district = 0;
        options.width = n % 4 ? side : other;
        options.depth = n % 4 ? other : side;
        lots += expect_literal_lots(&options, 0, 0);
    }
    cr_assert_gt(lots, 5000);
}

Test(placement, extreme_lots_follow_the_literal_rule) {
    static const struct {
        int size, road;
        Range lot;
    } cases[] = {{600, 16, {50, 64}}, {500, 1, {63, 64}}, {256, 1, {1, 8}}, {3, 1, {1, 1}}};
    for (size_t n = 0; n < COUNT_OF(cases); n++) {
        CityOptions options = options_of_size(cases[n].size);
        options.district = 0;
        options.road = cases[n].road;
        options.lot = cases[n].lot;
        cr_assert_gt(expect_literal_lots(&options, 0, 0), 0);
    }
}

Test(placement, a_district_with_too_many_gaps_follows_the_literal_rule) {
    CityOptions options = options_of_size(250);
    options.district = 0;
    options.road = 1;
    options.lot.max = 36;
    LotList lots = {0};
    int given_up = 0;
    for (options.seed = 0; options.seed < 8; options.seed++) {
        Packing packing = {&options, mix(options.seed, 0), 1, 1, 249, 249, false, &lots};
        given_up += !pack_by_gaps(&packing);
        expect_literal_lots(&options, 0, 0);
    }
    cr_assert_gt(given_up, 0);
    array_free(&lots);
}

Test(placement, order_counts_lots_and_is_scaled_to_fit) {
    LotList lots = {0};
    CityOptions options = options_of_size(1000);
    cr_assert(place_district(&options, 0, 0, &lots));
    for (size_t n = 0; n < lots.count; n++) {
        cr_assert_eq(lots.items[n].order, n);
    }
    options.district = 0;
    lots.count = 0;
    cr_assert(place_district(&options, 0, 0, &lots));
    cr_assert_eq(lots.items[0].order, 0);
    cr_assert_eq(lots.items[lots.count / 2 + 2].order, 128);
    cr_assert_eq(lots.items[lots.count - 1].order, 255);
    array_free(&lots);
}
