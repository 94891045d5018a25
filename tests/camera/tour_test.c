#include "camera/built_in.h"

#include "../city/sample_cities.h"
#include "base/numbers.h"

enum { TEN_MINUTES = 600 };

// Within a metre of a lot, and no more than a metre above the most that it could hold.
static bool in_a_building(City *city, Vec3 eye) {
    for (int corner = 0; corner < 4; corner++) {
        int x = (int)floor((eye.x + (corner & 1 ? 1 : -1)) / CELL_METRES);
        int z = (int)floor((eye.z + (corner & 2 ? 1 : -1)) / CELL_METRES);
        Building building;
        if (city_building_at(city, x, z, &building) &&
            eye.y < building_top_cm(building.lot.floors) / 100.0 + 1) {
            return true;
        }
    }
    return false;
}

// Returns the share of the time spent below 15 m.
static double expect_safe_flight(City *city, uint32_t seed, const char *name) {
    enum { RATE = 10 };
    int low = 0;
    for (int frame = 0; frame < TEN_MINUTES * RATE; frame++) {
        Vec3 eye = tour_pose(city, seed, (double)frame / RATE).eye;
        if (!(eye.y > 2) || in_a_building(city, eye)) {
            cr_assert_fail("%s, seed %u, %g s: at %g,%g,%g", name, seed, (double)frame / RATE,
                           eye.x, eye.y, eye.z);
        }
        low += eye.y < 15;
    }
    return (double)low / (TEN_MINUTES * RATE);
}

Test(tour, the_check_notices_a_building) {
    City *city = sample_city(SAMPLE_CITIES[0], 1);
    cr_expect(in_a_building(city, (Vec3){7, 2, 7}));
    cr_expect_not(in_a_building(city, (Vec3){306, 2, 7}));
    city_destroy(city);
}

Test(tour, ten_minutes_on_twenty_seeds_visit_the_streets_and_enter_no_building) {
    for (uint32_t seed = 1; seed <= 20; seed++) {
        City *city = sample_city(SAMPLE_CITIES[0], seed);
        cr_expect_gt(expect_safe_flight(city, seed, "usual"), 0.15);
        city_destroy(city);
    }
}

Test(tour, is_safe_in_any_city_whatever_its_seed) {
    for (uint32_t i = 0; i < COUNT_OF(SAMPLE_CITIES); i++) {
        City *city = sample_city(SAMPLE_CITIES[i], 100 + i);
        expect_safe_flight(city, i, SAMPLE_CITIES[i].name);
        city_destroy(city);
    }
}

Test(tour, clears_stored_buildings_in_its_way) {
    for (uint32_t seed = 0; seed < 8; seed++) {
        City *city = sample_city(SAMPLE_CITIES[seed == 0 ? COUNT_OF(SAMPLE_CITIES) - 1 : 0], seed);
        Vec3 eye = tour_pose(city, seed, 11 + 2 * seed).eye;
        Lot lot = {clamp_int((int)eye.x / CELL_METRES, 0, 498), (int)eye.z / CELL_METRES, 2, 1, 18};
        store_block(city, seed == 0 ? (Lot){30, 200, 9, 9, 18} : lot);
        cr_assert(seed == 0 || in_a_building(city, eye));
        expect_safe_flight(city, seed, "stored");
        city_destroy(city);
    }
}

Test(tour, follows_its_own_seed_and_not_the_citys) {
    City *city = sample_city(SAMPLE_CITIES[0], 1);
    for (uint32_t i = 1; i < 30; i++) {
        Keyframe before = tour_pose(city, 5, i * 7.3);
        city_reseed(city, i + 1);
        Keyframe after = tour_pose(city, 5, i * 7.3);
        cr_expect_eq(vec3_length(vec3_sub(before.eye, after.eye)), 0);
        cr_expect_eq(vec3_length(vec3_sub(before.target, after.target)), 0);
    }
    cr_expect_gt(vec3_length(vec3_sub(tour_pose(city, 5, 50).eye, tour_pose(city, 6, 50).eye)), 1);
    city_destroy(city);
}

Test(tour, never_jumps_or_whips_round_even_after_a_year) {
    static const double STEP = 0.25;
    for (uint32_t i = 0; i < COUNT_OF(SAMPLE_CITIES); i++) {
        City *city = sample_city(SAMPLE_CITIES[i], i);
        double start = i % 2 ? 365 * 86400.0 : 0;
        double most_push = 0;
        double most_turn = 0;
        Keyframe past[2] = {tour_pose(city, i, start), tour_pose(city, i, start + STEP)};
        for (int step = 2; step * STEP < TEN_MINUTES; step++) {
            Keyframe now = tour_pose(city, i, start + step * STEP);
            Vec3 push = vec3_sub(vec3_add(now.eye, past[0].eye), vec3_scale(past[1].eye, 2));
            Vec3 turn = vec3_sub(vec3_unit(vec3_sub(now.target, now.eye)),
                                 vec3_unit(vec3_sub(past[1].target, past[1].eye)));
            most_push = max_real(vec3_length(push) / (STEP * STEP), most_push);
            most_turn = max_real(vec3_length(turn) / STEP, most_turn);
            past[0] = past[1];
            past[1] = now;
        }
        cr_expect_lt(most_push, 30, "%s: %g m/s²", SAMPLE_CITIES[i].name, most_push);
        cr_expect_lt(most_turn, radians(45), "%s: %g rad/s", SAMPLE_CITIES[i].name, most_turn);
        city_destroy(city);
    }
}
