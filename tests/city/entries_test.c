#include "city/helpers.h"
#include "city/literal_rule.h"

#include <criterion/criterion.h>

static CityCensus census_of(const City *city) {
    CityCensus census;
    cr_assert(city_census(city, NULL, &census, NULL));
    return census;
}

Test(entries, displace_what_they_overlap_until_they_are_dropped) {
    City *city = make_city(options_of_size(300));
    uint64_t original = tiles_digest(city);
    BuildingList before = walk_city(city, NULL, NULL);
    cr_assert(store_box(city, 128, 128, 40, 30, 50, NULL));
    BuildingList after = walk_city(city, NULL, NULL);
    size_t kept = 0;
    for (size_t n = 0; n < before.count; n++) {
        Lot lot = before.items[n].lot;
        if (lot.x + lot.width <= 128 || lot.x >= 168 || lot.z + lot.depth <= 128 || lot.z >= 158) {
            cr_assert(same_lot(after.items[kept++].lot, lot));
        }
    }
    cr_assert(kept < before.count && after.count == kept + 1 && after.items[kept].edited);
    cr_assert(city_max_floors(city) == 50 && city_max_lot(city) == 40);
    city_unstore(city, 128, 128);
    cr_assert(tiles_digest(city) == original && city_entry_count(city) == 0);
    cr_assert(city_max_floors(city) == 19 && city_max_lot(city) == 19);
    array_free(&before);
    array_free(&after);
    city_destroy(city);
}

Test(entries, a_removal_takes_only_the_building_at_its_corner) {
    City *city = make_city(options_of_size(100));
    CityCensus whole = census_of(city);
    cr_assert(store_box(city, 3, 3, 0, 0, 0, NULL));
    cr_assert_eq(census_of(city).digest, whole.digest);
    cr_assert(store_box(city, 2, 2, 0, 0, 0, NULL));
    cr_assert_eq(census_of(city).buildings, whole.buildings - 1);
    cr_assert_neq(census_of(city).digest, whole.digest);
    cr_assert_not(city_building_at(city, 3, 3, &(Building){0}));
    cr_assert_null(city_entry_building(city, 1));
    city_destroy(city);
}

Test(entries, refusals_change_nothing) {
    City *city = make_city(options_of_size(300));
    cr_assert(store_box(city, 130, 130, 4, 4, 1, NULL));
    uint64_t digest = tiles_digest(city);
    Error error;
    cr_assert_not(store_box(city, 67, 67, 64, 64, 1, &error));
    cr_assert_str_eq(error.message, "the building at 67,67 overlaps the one at 130,130");
    cr_assert_not(store_box(city, 298, 0, 3, 2, 1, &error));
    cr_assert_str_eq(error.message, "the 3x2 building at 298,0 leaves the 300x300 map");
    cr_assert_not(store_box(city, -1, 0, 0, 0, 0, NULL));
    cr_assert_not(store_box(city, 130, 130, 65, 1, 1, NULL));
    cr_assert_eq(tiles_digest(city), digest);
    cr_assert(store_box(city, 66, 67, 64, 64, 1, NULL), "neighbours may touch");
    city_destroy(city);
}

Test(entries, change_only_the_revisions_of_tiles_that_differ) {
    City *city = make_city(options_of_size(384));
    tiles_digest(city);
    uint64_t revision = 0;
    for (int floors = 1; floors <= 3; floors++) {
        cr_assert(store_box(city, 160, 160, 3, 3, floors, NULL));
        for (int n = 0; n < 9; n++) {
            const Tile *tile = city_tile_if_ready(city, n % 3, n / 3);
            cr_assert(tile && (n == 4 ? tile->revision != revision : tile->revision == 0));
        }
        revision = city_tile(city, 1, 1)->revision;
    }
    cr_assert_eq(city_counters(city).districts, 4 * 4, "nothing is laid out again");
    city_destroy(city);
}

Test(entries, replacing_keeps_the_order_and_clears_the_old_ground) {
    City *city = make_city(options_of_size(300)), *direct = make_city(options_of_size(300));
    cr_assert(store_box(city, 100, 100, 60, 60, 2, NULL) && store_box(city, 9, 9, 2, 2, 1, NULL));
    tiles_digest(city);
    cr_assert(store_box(city, 100, 100, 2, 2, 2, NULL));
    cr_assert(store_box(direct, 100, 100, 2, 2, 2, NULL) && store_box(direct, 9, 9, 2, 2, 1, NULL));
    cr_assert_eq(tiles_digest(city), tiles_digest(direct));
    cr_assert_eq(city_entry(city, 0), city_find_entry(city, 100, 100));
    city_destroy(city);
    city_destroy(direct);
}

Test(entries, an_unedited_one_keeps_its_massing_and_its_plan_through_a_reseed) {
    City *city = make_city(options_of_size(100));
    Building building;
    cr_assert(city_building_at(city, 2, 2, &building));
    Entry entry = {.x = 2, .z = 2, .look = building.look};
    cr_assert(city_plan(city, &building, &entry.plan) && city_store(city, &entry, NULL));
    city_reseed(city, 9);
    Building stored;
    Plan plan = {0};
    cr_assert(city_building_at(city, 2, 2, &stored) && !stored.edited);
    cr_assert_eq(building_digest(0, &stored), building_digest(0, &building));
    cr_assert(city_plan(city, &stored, &plan) && plan_equal(&plan, &entry.plan));

    city_reseed(city, 1);
    *plan_edge_along_x(&entry.plan, 1, 5, 5) ^= 1;
    cr_assert(city_store(city, &entry, NULL) && city_entry_building(city, 0)->edited);
    cr_assert_neq(city_entry_building(city, 0)->revision, stored.revision);
    plan_free(&plan);
    plan_free(&entry.plan);
    city_destroy(city);
}
