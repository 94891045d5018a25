#include "base/numbers.h"
#include "building/massing.h"
#include "building/outline.h"
#include "city/helpers.h"
#include "city/plan_checker.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

typedef struct Sample {
    CityOptions options;
    Building building;
    Plan plan;
    Verdict verdict;
} Sample;

// Each assertion is a message to the test runner, so these loops make one only to fail.
static void expect(const Sample *sample, bool holds, const char *fault) {
    Lot lot = sample->building.lot;
    if (!holds) {
        cr_assert_fail("%s: seed %u, rooms %d:%d, lot %d,%d %dx%dx%d", fault, sample->options.seed,
                       sample->options.rooms.min, sample->options.rooms.max, lot.x, lot.z,
                       lot.width, lot.depth, lot.floors);
    }
}

static void generate_sample(Sample *sample, int width, int depth, int floors) {
    uint32_t seed = ++sample->options.seed;
    Lot lot = {(int)seed % 997, (int)seed % 89, (uint8_t)width, (uint8_t)depth, (uint8_t)floors};
    generate_building(&sample->options, lot, &sample->building);
    expect(sample, generate_plan(&sample->options, &sample->building, &sample->plan), "no memory");
    sample->verdict = check_plan(&sample->plan);
    expect(sample, !sample->verdict.fault, sample->verdict.fault);
}

static int massing_floors(const Massing *massing, int x, int z) {
    int floors = 0;
    for (int i = 0; i < massing->block_count; i++) {
        Block block = massing->blocks[i];
        if (x >= block.x0 && x < block.x1 && z >= block.z0 && z < block.z1) {
            floors = max_int(floors, block.floors);
        }
    }
    return floors;
}

static void expect_plan_follows_massing(const Sample *sample) {
    const Plan *plan = &sample->plan;
    RoofStructure roof = sample->building.look.roof;
    int sides = 0, top = 0;
    for (int n = 0; n < plan->width * plan->depth; n++) {
        int x = n % plan->width, z = n / plan->width;
        int floors = massing_floors(&sample->building.massing, x, z);
        expect(sample,
               !plan_cell(plan, floors, x, z) && (!floors || plan_cell(plan, floors - 1, x, z)),
               "the plan and the massing differ");
        bool under_plant = x >= roof.x0 && x < roof.x1 && z >= roof.z0 && z < roof.z1;
        expect(sample, !under_plant || floors == plan->floors, "the plant room is off the roof");
        if (floors > 0) {
            sides |= (x == 0) | (z == 0) << 1 | (x == plan->width - 1) << 2 |
                     (z == plan->depth - 1) << 3;
        }
        top = max_int(top, floors);
    }
    expect(sample, sides == 15 && top == plan->floors, "the building does not fill its lot");
}

Test(interior, ten_thousand_buildings_are_sound) {
    Sample sample = {.options = city_options_default()};
    Draws draws = {.stream = 3};
    for (int n = 0; n < 10000; n++) {
        sample.options.rooms.max = draw(&draws, 1, n % 4 ? 12 : 400);
        sample.options.rooms.min = draw(&draws, 1, sample.options.rooms.max);
        int most = n % 100 == 0 ? MAX_LOT_CELLS : n % 2 ? 19 : 8;
        int width = draw(&draws, 1, most), depth = draw(&draws, 1, most);
        generate_sample(&sample, width, depth, draw(&draws, 1, n % 5 ? 8 : 19));
        expect_plan_follows_massing(&sample);
    }
    plan_free(&sample.plan);
}

Test(interior, extreme_lots_are_sound) {
    static const int lots[][2] = {{1, 1}, {1, 2}, {2, 2}, {1, 19}, {64, 1}, {19, 19}, {64, 64}};
    static const int floors[] = {1, 2, 3, 19, MAX_FLOORS};
    Sample sample = {.options = city_options_default()};
    for (size_t n = 0; n < COUNT_OF(lots) * COUNT_OF(floors); n++) {
        const int *lot = lots[n % COUNT_OF(lots)], storeys = floors[n / COUNT_OF(lots)];
        int repeats = clamp_int(200000 / (lot[0] * lot[1] * storeys), 2, 40);
        for (int repeat = 0; repeat < repeats; repeat++) {
            sample.options.rooms = repeat % 2 ? (Range){MAX_ROOMS, MAX_ROOMS} : (Range){1, 12};
            generate_sample(&sample, lot[0], lot[1], storeys);
            expect_plan_follows_massing(&sample);
        }
    }
    plan_free(&sample.plan);
}

Test(interior, storeys_have_the_rooms_asked_for) {
    Sample sample = {.options = city_options_default()};
    for (int n = 0; n < 600; n++) {
        int rooms = 1 + n % 20;
        sample.options.rooms = (Range){rooms, rooms};
        generate_sample(&sample, 14 + n % 6, 19, 6);
        // A rectangular room cannot cover more than one wing.
        int most = max_int(rooms, sample.building.massing.block_count);
        expect(&sample, sample.verdict.fewest_rooms >= rooms && sample.verdict.most_rooms <= most,
               "another number of rooms");
    }
    plan_free(&sample.plan);
}

Test(interior, windows_have_the_share_asked_for) {
    static const double shares[] = {0, 0.1, 0.3, 0.5, 0.85, 1};
    Sample sample = {.options = city_options_default()};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        sample.options.windows_ppm = (int)(shares[i] * PPM);
        int windows = 0, segments = 0;
        for (int n = 0; n < 1200; n++) {
            generate_sample(&sample, 1 + n % 12, 1 + n / 12 % 12, 1);
            windows += sample.verdict.windows;
            segments += sample.verdict.external - 1; // the entrance
        }
        double tolerance = shares[i] == 0 || shares[i] == 1 ? 0 : 0.015;
        cr_assert_leq(fabs((double)windows / segments - shares[i]), tolerance, "%f", shares[i]);
    }
    plan_free(&sample.plan);
}

Test(interior, the_outline_is_the_plan_without_its_inside) {
    Sample sample = {.options = city_options_default()};
    Plan outline = {0};
    for (int n = 0; n < 200; n++) {
        generate_sample(&sample, 1 + n % 19, 1 + n % 17, 1 + n % 9);
        cr_assert(generate_outline(&sample.building, &outline));
        int external = 0;
        cr_assert_eq(outline.grid.count, sample.plan.grid.count);
        for (size_t i = 0; i < sample.plan.grid.count; i++) {
            bool is_edge = i % plan_storey_size(&outline) % 2;
            if (is_edge && outline.grid.items[i]) {
                external++;
                expect(&sample, outline.grid.items[i] == sample.plan.grid.items[i], "another wall");
            }
        }
        expect(&sample, external == sample.verdict.external, "an internal wall");
    }
    plan_free(&outline);
    plan_free(&sample.plan);
}

Test(interior, the_default_city_is_varied) {
    City *city = make_city(city_options_default());
    BuildingList all = walk_city(city, NULL, NULL);
    size_t styles[STYLE_COUNT] = {0}, blocks[MAX_BLOCKS] = {0}, facings[4] = {0}, roofs = 0;
    for (size_t n = 0; n < all.count; n++) {
        styles[all.items[n].look.style]++;
        blocks[all.items[n].massing.block_count - 1]++;
        facings[all.items[n].massing.entrance_facing]++;
        roofs += all.items[n].look.roof.x1 > 0;
    }
    for (int i = 0; i < GRID_STYLE_COUNT; i++) {
        cr_assert(styles[i] > all.count / 30 && blocks[i % MAX_BLOCKS] > all.count / 10 &&
                  facings[i % 4] > all.count / 5);
    }
    cr_assert_gt(roofs, all.count / 3);
    array_free(&all);
    city_destroy(city);
}

// Walls under 8 cells long have one door each, so none of these is spare.
Test(interior, the_checker_fails_when_any_door_is_removed) {
    Sample sample = {.options = city_options_default()};
    int doors = 0;
    for (int n = 0; n < 30; n++) {
        generate_sample(&sample, 7, 1 + n % 7, 3);
        for (size_t i = 0; i < sample.plan.grid.count; i++) {
            if (sample.plan.grid.items[i] == EDGE_DOOR) {
                sample.plan.grid.items[i] = EDGE_PLAIN;
                expect(&sample, check_plan(&sample.plan).fault, "a removed door goes unnoticed");
                sample.plan.grid.items[i] = EDGE_DOOR;
                doors++;
            }
        }
    }
    cr_assert_gt(doors, 200);
    plan_free(&sample.plan);
}

Test(interior, the_checker_finds_each_kind_of_fault) {
    static const char *const cases[][2] = {
        {"+d+/|. /+-+", "the outline is open"},
        {"+d+-+/|.w.|/+-+-+", "a window is internal"},
        {"+d+-+/|. .|/+ +-+/|.|/+-+", "a room is not a rectangle"},
        {"+d+-+/|.|.|/+ + +/|. .|/+-+-+", "a wall is inside a room"},
        {"+d+/|^|/+-+\n+-+-+/|. .|/+-+-+", "a storey overhangs"},
        {"+d+/|^|/+-+\n+d+/|.|/+-+", "a door opens onto air"},
        {"+d+/|.|/+-+\n+-+/|.|/+-+", "stairs are missing or spare"},
        {"+d+-+-+/|. ^ .|/+-+-+-+\n+-+-+-+/|. . .|/+-+-+-+", "a cell cannot be reached"},
    };
    for (size_t n = 0; n < COUNT_OF(cases); n++) {
        Plan plan = plan_from_text(cases[n][0]);
        cr_assert_str_eq(check_plan(&plan).fault, cases[n][1]);
        plan_free(&plan);
    }
}
