#include "city/helpers.h"
#include "city/literal_rule.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <string.h>

static int tile_columns(const City *city) {
    return (city_options(city)->width + TILE_CELLS - 1) / TILE_CELLS;
}

static size_t tile_total(const City *city) {
    return (size_t)tile_columns(city) * (size_t)((city_options(city)->depth - 1) / TILE_CELLS + 1);
}

// Each tile must hold the walk's buildings that have their corners there, in the walk's order.
static void expect_tiles_match_walk(City *city) {
    BuildingList walked = walk_city(city, NULL, NULL);
    int *seen = calloc(tile_total(city), sizeof *seen), across = tile_columns(city);
    bool same = true;
    for (size_t n = 0; same && n < walked.count; n++) {
        Lot lot = walked.items[n].lot;
        const Tile *tile = city_tile(city, lot.x / TILE_CELLS, lot.z / TILE_CELLS);
        int index = seen[lot.z / TILE_CELLS * across + lot.x / TILE_CELLS]++;
        same =
            index < tile->count &&
            building_digest(0, &tile->buildings[index]) == building_digest(0, &walked.items[n]) &&
            lot.floors <= tile->top_floors && lot.x + lot.width <= tile->end_x &&
            lot.z + lot.depth <= tile->end_z;
    }
    for (int n = 0; n < (int)tile_total(city); n++) {
        same &= city_tile(city, n % across, n / across)->count == seen[n];
    }
    cr_assert(same, "district %d, avenue %d", city_options(city)->district,
              city_options(city)->avenue);
    CityCensus census;
    cr_assert(city_census(city, NULL, &census, NULL));
    cr_assert_eq(census.buildings, walked.count);
    free(seen);
    array_free(&walked);
}

Test(city, tiles_hold_the_buildings_of_the_walk) {
    static const int districts[] = {0, 1, 7, 30, 100, 127, 128, 129, 300};
    static const int avenues[] = {0, 1, 28, 200, 100000};
    for (size_t n = 0; n < COUNT_OF(districts) * COUNT_OF(avenues); n++) {
        CityOptions options = options_of_size(640);
        options.depth = 385;
        options.district = districts[n / COUNT_OF(avenues)];
        options.avenue = avenues[n % COUNT_OF(avenues)];
        options.lot.max = options.district == 7 ? 3 : 19;
        City *city = make_city(options);
        cr_assert(store_box(city, 120, 250, 30, 20, 4, NULL));
        expect_tiles_match_walk(city);
        city_destroy(city);
    }
}

static void fetch_tile(void *context, size_t index, int worker) {
    (void)worker;
    int across = tile_columns(context), tile = (int)(index / 2);
    city_tile(context, tile % across, tile / across);
}

Test(city, is_the_same_for_any_threads_and_instructions) {
    for (int threads = 1; threads <= 7; threads += 2) {
        packing_allow_vectors(threads != 3);
        Pool *pool = pool_create(threads);
        City *city = make_city(options_of_size(700));
        CityCensus census;
        cr_assert(city_census(city, pool, &census, NULL));
        cr_expect_eq(census.buildings, 2536, "%" PRIu64, census.buildings);
        cr_expect_eq(census.digest, 0x8F00E46FF40087C8U, "%" PRIX64, census.digest);

        pool_for(pool, 2 * tile_total(city), fetch_tile, city);
        cr_assert_eq(city_counters(city).districts, 7 * 7, "each is laid out once");
        cr_assert_eq(city_counters(city).lots, census.buildings);
        cr_expect_eq(tiles_digest(city), 0x8092B38E51F5F72BU, "%" PRIX64, tiles_digest(city));

        BuildingList walked = walk_city(city, NULL, pool);
        uint64_t digest = 0;
        for (size_t n = 0; n < walked.count; n++) {
            digest = building_digest(digest, &walked.items[n]);
        }
        cr_expect_eq(digest, 0xA204C4CC979043C7U, "%" PRIX64, digest);
        array_free(&walked);
        city_destroy(city);
        pool_destroy(pool);
    }
}

Test(city, a_region_takes_the_buildings_whose_corners_are_inside) {
    City *city = make_city(options_of_size(500));
    CellRect region = {90, -5, 150, 215};
    BuildingList all = walk_city(city, NULL, NULL), some = walk_city(city, &region, NULL);
    size_t inside = 0;
    for (size_t n = 0; n < all.count; n++) {
        Lot lot = all.items[n].lot;
        if (lot.x >= 90 && lot.x < 240 && lot.z < 210) {
            cr_assert(inside < some.count && same_lot(some.items[inside++].lot, lot));
        }
    }
    cr_assert(inside > 100 && inside == some.count);
    cr_assert_eq(walk_city(city, &(CellRect){INT32_MAX, 0, INT32_MAX, 9}, NULL).count, 0);
    array_free(&all);
    array_free(&some);
    city_destroy(city);
}

Test(city, lays_out_only_what_is_asked_for_on_the_largest_map) {
    City *city = make_city(options_of_size(MAX_CITY_CELLS));
    cr_assert_null(city_tile_if_ready(city, 781, 781));
    const Tile *tile = city_tile(city, 781, 781);
    cr_assert(tile->count > 0 && tile == city_tile_if_ready(city, 781, 781));
    cr_assert_leq(city_counters(city).districts, 16);
    cr_assert_eq(city_tile(city, 782, -1)->count, 0);
    city_destroy(city);

    CityOptions cramped = options_of_size(MAX_CITY_CELLS);
    cramped.district = 1;
    cramped.avenue = 0;
    city = make_city(cramped);
    CityCensus census;
    cr_assert(city_census(city, NULL, &census, NULL));
    cr_assert(census.buildings == 0 && city_tile(city, 400, 400)->count == 0);
    city_destroy(city);
}

Test(city, reseeding_frees_all_and_equals_a_new_city) {
    CityOptions options = options_of_size(200);
    City *city = make_city(options);
    uint64_t first = tiles_digest(city), epoch = city_epoch(city);
    city_reseed(city, options.seed = 2);
    cr_assert(city_counters(city).bytes == 0 && city_epoch(city) != epoch);
    City *fresh = make_city(options);
    cr_assert(tiles_digest(city) == tiles_digest(fresh) && tiles_digest(city) != first);
    city_destroy(fresh);
    city_destroy(city);
}

Test(city, trimming_keeps_what_is_in_use) {
    enum { BUDGET = 60000 };
    City *city = make_city(options_of_size(5000));
    const Tile *home = city_tile(city, 0, 0);
    for (int x = 1; x < 39; x++) {
        cr_assert(city_tile(city, x, 9) && city_tile_if_ready(city, 0, 0) == home);
        city_evict(city, BUDGET);
        cr_assert_leq(city_counters(city).bytes, BUDGET);
    }
    cr_assert(city_tile_if_ready(city, 38, 9) && !city_tile_if_ready(city, 1, 9));
    city_evict(city, 0);
    cr_assert_eq(city_counters(city).bytes, 0);
    city_destroy(city);
}

Test(city, finds_the_building_at_every_cell) {
    City *city = make_city(options_of_size(200));
    BuildingList all = walk_city(city, NULL, NULL);
    int lot_cells = 0, found_cells = 0;
    for (size_t n = 0; n < all.count; n++) {
        Lot lot = all.items[n].lot;
        Building found;
        cr_assert(city_building_at(city, lot.x + lot.width - 1, lot.z + lot.depth - 1, &found));
        cr_assert(same_lot(found.lot, lot));
        lot_cells += lot.width * lot.depth;
    }
    for (int n = 0; n < 202 * 202; n++) {
        found_cells += city_building_at(city, n % 202 - 1, n / 202 - 1, &(Building){0});
    }
    cr_assert_eq(found_cells, lot_cells);
    array_free(&all);
    city_destroy(city);
}

static void expect_refusal(CityOptions options, const char *start) {
    Error error;
    cr_assert_null(city_create(&options, &error));
    cr_assert(error.status == STATUS_BAD_INPUT && strstr(error.message, start) == error.message,
              "%s", error.message);
}

Test(city, bad_options_are_named) {
    expect_refusal(options_of_size(0), "size: 0 is not from 1 to 100000");
    CityOptions options = options_of_size(20001);
    options.rooms = (Range){5, 2};
    expect_refusal(options, "rooms: 5:2 is reversed");
    options.lot.max = 65;
    expect_refusal(options, "lot: 65");
    options.road = 0;
    expect_refusal(options, "road: 0");
    options.district = 0;
    expect_refusal(options, "district: 0");
    options.windows_ppm = -1;
    expect_refusal(options, "windows: ");
}
