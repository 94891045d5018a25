#include "building/interior.h"
#include "city/helpers.h"
#include "city/plan_checker.h"
#include "layout/metro/blocks.h"
#include "layout/metro/parcels.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <string.h>

enum { SEEDS = 20 };
enum { STREET, BLOCK, WATER, REACHED };

// What a metro is like, cell by cell. Only roads are STREET: pavements belong to their blocks.
typedef struct MetroSurvey {
    City *city;
    int size;
    uint8_t *cells;
    int buildings, low, tallest, in_water;
} MetroSurvey;

static uint8_t *cell_at(const MetroSurvey *survey, int x, int z) {
    return &survey->cells[(size_t)z * (size_t)survey->size + (size_t)x];
}

static bool mark_block(void *context, const District *district, const CityBlock *block) {
    (void)district;
    for (int z = block->ground.z; z < block->ground.z + block->ground.depth; z++) {
        memset(cell_at(context, block->ground.x, z), BLOCK, (size_t)block->ground.width);
    }
    return true;
}

static Cover cover_at(City *city, int x, int z) {
    return city_ground_at(city, (PointXZ){(x + 0.5) * CELL_METRES, (z + 0.5) * CELL_METRES}).cover;
}

// Returns the cells of water in the river.
static int mark_river(const MetroSurvey *survey, const Metro *metro) {
    int water = 0, river = river_near(metro, survey->size / 2), corridor = river_corridor_cm(metro);
    for (int x = 0; x < survey->size; x++) {
        int middle = river_middle_cm(metro, river, x * CELL_CM + CELL_CM / 2);
        bool bridged = cover_at(survey->city, x, middle / CELL_CM) == COVER_BRIDGE;
        for (int z = (middle - corridor) / CELL_CM; z <= (middle + corridor) / CELL_CM; z++) {
            int away = abs(z * CELL_CM + CELL_CM / 2 - middle);
            bool wet = away < metro->river_half * CELL_CM && !bridged;
            bool road = bridged || away >= corridor - QUAY_ROAD_CELLS * CELL_CM;
            water += wet;
            if (away < corridor) {
                *cell_at(survey, x, z) = wet ? WATER : road ? STREET : BLOCK;
            }
        }
    }
    return water;
}

static bool note_building(void *context, const Building *building) {
    MetroSurvey *survey = context;
    Lot lot = building->lot;
    survey->buildings++;
    survey->low += lot.floors <= 3;
    survey->tallest = max_int(survey->tallest, lot.floors);
    for (int z = lot.z; z < lot.z + lot.depth; z++) {
        const uint8_t *row = cell_at(survey, lot.x, z);
        survey->in_water += memchr(row, WATER, lot.width) || memchr(row, STREET, lot.width);
    }
    return true;
}

// Marks every road that can be reached from a cell, a run of a row at a time.
static void flood_roads(const MetroSurvey *survey, CityCell start) {
    ARRAY(CityCell) open = {0};
    bool ok = array_push(&open, start);
    while (ok && open.count > 0) {
        CityCell at = open.items[--open.count];
        uint8_t *row = cell_at(survey, 0, at.z);
        while (row[at.x] == STREET && at.x > 0 && row[at.x - 1] == STREET) {
            at.x--;
        }
        for (int x = at.x; x < survey->size && row[x] == STREET; x++) {
            row[x] = REACHED;
            for (int z = at.z - 1; z <= at.z + 1; z += 2) {
                if (z >= 0 && z < survey->size && *cell_at(survey, x, z) == STREET &&
                    (x == at.x || *cell_at(survey, x - 1, z) != STREET)) {
                    ok &= array_push(&open, (CityCell){x, z});
                }
            }
        }
    }
    array_free(&open);
    cr_assert(ok);
}

static void expect_a_whole_city(int size, uint32_t seed) {
    CityOptions options = metro_of_size(size, seed);
    size_t cells = (size_t)size * (size_t)size;
    MetroSurvey survey = {make_city(options), size, .cells = calloc(cells, 1)};
    cr_assert(survey.cells);
    Metro metro = metro_of(&options);
    metro_visit_blocks(&metro, (CellRect){0, 0, size, size}, mark_block, &survey);
    double water = mark_river(&survey, &metro) / (double)cells;
    cr_assert(
        city_walk(survey.city, &(CityWalk){.visit = note_building, .context = &survey}, NULL));
    cr_expect_geq(survey.tallest, 40, "seed %u", seed);
    cr_expect_geq(survey.low, survey.buildings * 4 / 10, "seed %u", seed);
    cr_expect(water >= 0.01 && water <= 0.12, "seed %u: %g, and ponds add little", seed, water);
    cr_expect_eq(survey.in_water, 0, "seed %u: lots in the river or on a road", seed);
    int river = river_near(&metro, size / 2);
    flood_roads(&survey, (CityCell){101, river_middle_cm(&metro, river, 101 * CELL_CM) / CELL_CM});
    const uint8_t *lost = memchr(survey.cells, STREET, cells);
    cr_expect_null(lost, "seed %u: the road at %td,%td is cut off", seed,
                   lost ? (lost - survey.cells) % size : 0,
                   lost ? (lost - survey.cells) / size : 0);
    free(survey.cells);
    city_destroy(survey.city);
}

Test(metro, has_towers_houses_water_and_connected_roads_at_size_500) {
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        expect_a_whole_city(500, seed);
    }
}

Test(metro, has_towers_houses_water_and_connected_roads_at_size_3000) {
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        expect_a_whole_city(3000, seed);
    }
}

static CityOptions odd_options(Draws *draws, int n) {
    CityOptions options = metro_of_size(draw(draws, 1, 330), (uint32_t)n);
    options.depth = draw(draws, 1, 330);
    options.district = n % 5 == 0 ? 0 : draw(draws, 1, n % 2 ? 40 : 200);
    options.avenue = draw(draws, 0, n % 7 ? 6 : 40);
    options.road = draw(draws, 1, n % 6 ? 3 : MAX_ROAD);
    options.lot.max = draw(draws, 1, n % 3 ? MAX_LOT_CELLS : 6);
    options.lot.min = draw(draws, 1, min_int(options.lot.max, 7));
    options.floors.max = draw(draws, 1, MAX_FLOORS);
    options.floors.min = draw(draws, 1, min_int(options.floors.max, 12));
    options.windows_ppm = draw(draws, 0, 10) * PPM / 10;
    return options;
}

static bool count_building(void *context, const Building *building) {
    (void)building;
    return ++*(int *)context;
}

// Nothing stands between the door and a street, and the way there is dry.
static bool door_leads_to_a_street(City *city, const Building *building) {
    Facing side = (Facing)building->massing.entrance_facing;
    int x = building->lot.x + building->massing.entrance_x;
    int z = building->lot.z + building->massing.entrance_z;
    Cover cover;
    do {
        x += facing_step_x(side);
        z += facing_step_z(side);
        cover = cover_at(city, x, z);
    } while (cover == COVER_GARDEN && !city_building_at(city, x, z, &(Building){0}));
    return cover == COVER_STREET && !city_building_at(city, x, z, &(Building){0});
}

static const char *building_fault(City *city, const Building *building, Plan *plan) {
    const CityOptions *options = city_options(city);
    Lot lot = building->lot;
    int met = 0;
    city_visit_area(city, lot_rect(building), count_building, &met);
    Bounds own = building_bounds(building);
    Bounds tile = city_square_bounds(city, (TileSquare){lot.x / TILE_CELLS, lot.z / TILE_CELLS, 1});
    if (min_int(lot.width, lot.depth) < options->lot.min ||
        max_int(lot.width, lot.depth) > options->lot.max || lot.floors < options->floors.min ||
        lot.floors > options->floors.max) {
        return "it breaks --lot or --floors";
    }
    return met != 1 ? "it overlaps another"
           : own.max.x > tile.max.x || own.max.y > tile.max.y || own.max.z > tile.max.z
               ? "it leaves its tile's bounds"
           : !door_leads_to_a_street(city, building) ? "its door is cut off"
           : !city_plan(city, building, plan)        ? "no memory"
                                                     : check_plan(plan).fault;
}

static size_t expect_sound_buildings(CityOptions options, size_t step) {
    City *city = make_city(options);
    BuildingList all = walk_city(city, NULL, NULL);
    Plan plan = {0};
    for (size_t n = 0; n<all.count; n += all.items[n].lot.floors> 8 && step > 9 ? 1 : step) {
        const char *fault = building_fault(city, &all.items[n], &plan);
        if (fault) {
            cr_assert_fail("seed %u, %d,%d: %s", options.seed, all.items[n].lot.x,
                           all.items[n].lot.z, fault);
        }
    }
    size_t count = all.count;
    plan_free(&plan);
    array_free(&all);
    city_destroy(city);
    return count;
}

Test(metro, every_building_is_sound_and_is_reached_from_a_street) {
    for (uint32_t seed = 1; seed <= 3; seed++) {
        cr_expect_gt(expect_sound_buildings(metro_of_size(500, seed), 1), 1000);
    }
    expect_sound_buildings(metro_of_size(2700, 4), 23);
}

Test(metro, keeps_to_any_options) {
    Draws draws = {11, 0};
    size_t buildings = 0;
    for (int n = 0; n < 80; n++) {
        buildings += expect_sound_buildings(odd_options(&draws, n), 3);
    }
    cr_expect_gt(buildings, 5000);
}

// Whether a lot of this size, with its road, is inside the district and clear of the earlier lots.
static bool fits_at(const District *district, const CellRect *earlier, int count, CellRect lot) {
    CellRect grown = rect_grown(lot, district->road), cells = district->cells;
    bool fits = grown.x >= cells.x && grown.z >= cells.z &&
                grown.x + grown.width <= cells.x + cells.width &&
                grown.z + grown.depth <= cells.z + cells.depth;
    for (int i = 0; fits && i < count; i++) {
        fits = !rects_overlap(grown, earlier[i]);
    }
    return fits;
}

Test(metro, blocks_lie_where_the_literal_first_fit_puts_them) {
    CityOptions options = metro_of_size(500, 1);
    Metro metro = metro_of(&options);
    for (int n = 0; n < 25; n++) {
        District district = metro_district(&metro, n % 5, n / 5);
        CellRect lots[36], cells = district.cells;
        cr_assert_leq(district.rows * district.columns, (int)COUNT_OF(lots));
        for (int k = 0; k < district.rows * district.columns; k++) {
            CellRect lot = lots[k] =
                district_lot(&district, k % district.columns, k / district.columns);
            for (int at = 0; at < cells.width * cells.depth; at++) {
                lot.x = cells.x + at % cells.width;
                lot.z = cells.z + at / cells.width;
                if (fits_at(&district, lots, k, lot)) {
                    break;
                }
            }
            cr_assert(lot.x == lots[k].x && lot.z == lots[k].z, "district %d, lot %d", n, k);
        }
    }
}

static int faces_astray(City *city, TileSquare tile, GroundDetail detail) {
    Ground ground = {0};
    cr_assert(city_ground(city, tile.x, tile.z, detail, &ground));
    int astray = 0;
    for (size_t i = 0; i < 4 * ground.faces.count; i++) {
        GroundPoint at = ground.faces.items[i / 4].corners[i % 4];
        astray += min_int(at.x, at.z) < 0 || max_int(at.x, at.z) > TILE_CM || at.y < -KERB_CM ||
                  at.y > MAX_TREE_CM;
    }
    for (size_t i = 0; i < ground.props.count; i++) {
        Prop prop = ground.props.items[i];
        PointXZ foot = {(tile.x * TILE_CM + prop.x) / 100.0, (tile.z * TILE_CM + prop.z) / 100.0};
        astray += min_int(prop.x, prop.z) - prop.radius < -CELL_CM || prop.height > MAX_TREE_CM ||
                  city_building_at_place(city, foot, &(Building){0}) ||
                  city_ground_at(city, foot).cover == COVER_WATER;
    }
    ground_free(&ground);
    return astray;
}

Test(metro, its_ground_stays_in_its_tile_and_its_trees_out_of_houses_and_water) {
    Draws draws = {5, 0};
    for (int n = 0; n < 24; n++) {
        CityOptions options = n < 2 ? metro_of_size(500, (uint32_t)n) : odd_options(&draws, n);
        City *city = make_city(options);
        int columns = tiles_across(options.width);
        for (int i = 0; i < columns * tiles_across(options.depth); i++) {
            TileSquare tile = {i % columns, i / columns, 1};
            cr_expect_eq(faces_astray(city, tile, (n + i) % 2 ? GROUND_FINE : GROUND_COARSE), 0,
                         "city %d, tile %d", n, i);
        }
        city_destroy(city);
    }
}

Test(metro, from_afar_is_as_its_summary_says_and_has_water_where_it_is) {
    City *city = make_city(metro_of_size(1500, 2));
    BuildingList all = walk_city(city, NULL, NULL);
    BuiltUp real = {0}, said = city_square_summary(city, (TileSquare){0, 0, 16}).built,
            summed = {0};
    for (size_t n = 0; n < all.count; n++) {
        real = built_up_sum(real, built_up_of(&all.items[n]));
    }
    int overlaps = 0, water = 0, dry = 0;
    for (int i = 0; i < 12 * 12; i++) {
        summed =
            built_up_sum(summed, city_square_summary(city, (TileSquare){i % 12, i / 12, 1}).built);
        LandCover greens = {0};
        cr_assert(tile_land_cover(city, i % 12, i / 12, &greens));
        for (const CoverRect *a = greens.rects.items; a < greens.rects.items + greens.rects.count;
             a++) {
            for (const CoverRect *b = greens.rects.items; b < a; b++) {
                overlaps += a->x0 < b->x1 && b->x0 < a->x1 && a->z0 < b->z1 && b->z0 < a->z1;
            }
            if (a->tinted.material == MATERIAL_WATER && a->z1 - a->z0 > 6) {
                water += a->x1 - a->x0;
                dry += cover_at(city, i % 12 * TILE_CELLS + (a->x0 + a->x1) / 2,
                                i / 12 * TILE_CELLS + (a->z0 + a->z1) / 2) != COVER_WATER;
            }
        }
        land_cover_free(&greens);
    }
    cr_expect(overlaps == 0 && water > 1200 && dry == 0, "%d, %d, %d", overlaps, water, dry);
    cr_expect_float_eq(summed.count / real.count, 1, 0.2, "%g", summed.count / real.count);
    cr_expect_float_eq(summed.area / real.area, 1, 0.2, "%g", summed.area / real.area);
    cr_expect_float_eq(summed.volume / real.volume, 1, 0.25, "%g", summed.volume / real.volume);
    cr_expect_geq(said.top, real.top);
    array_free(&all);
    city_destroy(city);
}

static bool count_tower(void *towers, const Building *building) {
    *(int *)towers += building->lot.floors > MOST_LOW_FLOORS;
    return true;
}

Test(metro, its_skyline_has_every_tower_for_a_fraction_of_the_lots) {
    City *city = make_city(metro_of_size(2700, 3));
    int found = 0, real = 0;
    for (int i = 0; i < 6 * 6; i++) {
        cr_assert(city_visit_skyline(city, (TileSquare){i % 6 * 4, i / 6 * 4, 4}, 40, count_tower,
                                     &found));
    }
    uint64_t lots = city_counters(city).lots;
    BuildingList all = walk_city(city, NULL, NULL);
    for (size_t n = 0; n < all.count; n++) {
        count_tower(&real, &all.items[n]);
    }
    cr_expect(real > 100 && found == real, "%d of %d", found, real);
    cr_expect_lt(lots, all.count / 10);
    array_free(&all);
    city_destroy(city);
}

Test(metro, generator_2_differs_only_by_a_nave_in_each_church) {
    CityOptions options = metro_of_size(1000, 1);
    City *first = make_city(options);
    options.generator = 2;
    City *second = make_city(options);
    BuildingList before = walk_city(first, NULL, NULL), after = walk_city(second, NULL, NULL);
    Interior was = {0}, is = {0};
    int naves = 0;
    cr_assert_eq(before.count, after.count);
    for (size_t i = 0; i < before.count; i++) {
        bool church = after.items[i].look.use == USE_WORSHIP;
        cr_assert_eq(building_digest(0, &before.items[i]), building_digest(0, &after.items[i]));
        cr_assert(city_interior(first, &before.items[i], &was) &&
                  city_interior(second, &after.items[i], &is));
        cr_assert(!was.hall && is.hall == church && plan_equal(&was.plan, &is.plan) != church);
        naves += is.hall && is.storeys == 1 && is.storey_height >= 9;
    }
    cr_expect_gt(naves, 0);
    interior_free(&was);
    interior_free(&is);
    array_free(&before);
    array_free(&after);
    city_destroy(first);
    city_destroy(second);
}

// If this fails, users' saved cities have changed: that needs a new GENERATOR_VERSION.
Test(metro, is_the_same_on_every_compiler_and_thread_count) {
    City *city = make_city(metro_of_size(500, 1)), *large = make_city(metro_of_size(4000, 7));
    cr_expect_eq(tiles_digest(city), 0x88A6AC2B4C7BFFE3U, "tiles %" PRIX64, tiles_digest(city));
    for (int threads = 1; threads <= 5; threads += 4) {
        Pool *pool = pool_create(threads);
        CityCensus census;
        cr_assert(city_census(large, pool, &census, NULL));
        cr_expect_eq(census.digest, 0xB472F404BE425E1U, "census %" PRIX64, census.digest);
        pool_destroy(pool);
    }
    city_destroy(city);
    city_destroy(large);
}
