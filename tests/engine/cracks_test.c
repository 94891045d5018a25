#include "base/hash.h"
#include "engine/rig.h"
#include "frame/bounds.h"

#include <criterion/criterion.h>
#include <string.h>

static Rig rig;
static Shot shot;

static Bounds block_bounds(Lot lot, Block block) {
    return (Bounds){
        vec3_scale((Vec3){lot.x + block.x0, 0, lot.z + block.z0}, CELL_METRES),
        vec3_scale((Vec3){lot.x + block.x1, block.floors, lot.z + block.z1}, CELL_METRES)};
}

// The black pixels of a mask whose rays pass through the building's massing.
static int leaks(const Building *building) {
    rig_shoot(&rig, &shot);
    Lens lens = lens_from(&rig.step.camera, RIG_WIDTH, RIG_HEIGHT);
    int count = 0;
    for (int i = 0; i < RIG_PIXELS; i++) {
        int row = RIG_HEIGHT - 1 - i / RIG_WIDTH;
        for (int b = 0; shot.rgb[3 * i] == 0 && b < building->massing.block_count; b++) {
            Bounds block = block_bounds(building->lot, building->massing.blocks[b]);
            count += rig_ray_meets(lens.eye, lens_ray(&lens, i % RIG_WIDTH + 0.5, row + 0.5),
                                   bounds_grown(&block, -0.01));
        }
    }
    return count;
}

static void look_obliquely(const Lot *lot, uint64_t bits) {
    Vec3 middle = {(lot->x + lot->width / 2.0) * CELL_METRES, lot->floors * CELL_METRES / 2.0,
                   (lot->z + lot->depth / 2.0) * CELL_METRES};
    double bearing = pick(bits, 0, 6283) / 1000.0;
    double reach = hypot(lot->width, lot->depth) * CELL_METRES / 2 + pick(bits >> 21, 2, 20);
    rig_look(&rig,
             (Vec3){middle.x + reach * cos(bearing), pick(bits >> 42, 10, 800) / 10.0,
                    middle.z + reach * sin(bearing)},
             middle);
}

// Leaves one building in an empty city, so that nothing behind it can fill a crack.
static void isolate(const Building *building) {
    Entry entry = {.x = building->lot.x, .z = building->lot.z, .look = building->look};
    cr_assert(city_plan(rig.city, building, &entry.plan));
    CityOptions options = *city_options(rig.city);
    options.empty = true;
    rig_set_city(&rig, &options);
    cr_assert(city_store(rig.city, &entry, NULL));
    plan_free(&entry.plan);
}

static void expect_sealed(const Building *building, uint64_t view) {
    look_obliquely(&building->lot, view);
    rig.step.settings.shade = SHADE_MASK;
    for (Merge merge = 0; merge < MERGE_COUNT; merge++) {
        rig.step.settings.strategy = (Strategy){
            .merge = merge, .batch = BATCH_BUILDING, .detail = DETAIL_SHELL, .cull = CULL_FRUSTUM};
        cr_expect_eq(leaks(building), 0, "building %d,%d, merge %s", building->lot.x,
                     building->lot.z, MERGE_NAMES[merge]);
    }
}

static void expect_no_cracks(int cell) {
    rig_open(&rig, 1);
    CityOptions options = city_options_default();
    options.width = options.depth = 7000;
    Building building = {0};
    for (uint32_t view = 0; view < 100; view++) {
        if (view % 5 == 0) {
            options.seed = view;
            rig_set_city(&rig, &options);
            building = rig_large_building(&rig, cell);
            isolate(&building);
        }
        expect_sealed(&building, mix((uint64_t)cell, view));
    }
    // The check must be able to fail.
    rig_remove_wall(&rig, &building);
    Vec3 corner = {building.lot.x * CELL_METRES + 4, 4, building.lot.z * CELL_METRES};
    rig_look(&rig, vec3_add(corner, (Vec3){1, 0.5, building.lot.depth * CELL_METRES + 20}), corner);
    cr_expect_gt(leaks(&building), 0);
    rig_close(&rig);
}

Test(cracks, no_background_shows_through_walls_near_the_origin) {
    expect_no_cracks(0);
}

Test(cracks, no_background_shows_through_walls_20_km_out) {
    expect_no_cracks(6700);
}

Test(cracks, no_background_shows_through_any_style_of_a_metro) {
    rig_open(&rig, 1);
    CityOptions options = city_options_for_layout(city_options_default(), LAYOUT_METRO);
    City *whole = city_create(&options, NULL);
    bool seen[STYLE_COUNT] = {0};
    int styles = 0, across = tiles_across(options.width);
    for (int t = 0; t < across * across; t++) {
        const Tile *tile = city_tile(whole, t % across, t / across);
        for (const Building *next = tile->buildings; next < tile->buildings + tile->count; next++) {
            if (!seen[next->look.style]) {
                seen[next->look.style] = true;
                rig_set_city(&rig, &options);
                isolate(next);
                for (uint64_t view = 0; view < 3; view++) {
                    expect_sealed(next, mix(next->look.style, view));
                }
                styles++;
            }
        }
    }
    cr_expect_geq(styles, 2 * GRID_STYLE_COUNT);
    city_destroy(whole);
    rig_close(&rig);
}

Test(cracks, a_wall_300_km_out_looks_as_it_does_at_the_origin) {
    static Shot near_origin;
    rig_open(&rig, 60);
    Building building = rig_large_building(&rig, 0);
    Entry entry = {.look = building.look};
    cr_assert(city_plan(rig.city, &building, &entry.plan));
    CityOptions options = city_options_default();
    options.width = options.depth = MAX_CITY_CELLS;
    options.empty = true;
    for (int tile = 0; tile <= 780; tile += 780) {
        rig_set_city(&rig, &options);
        entry.x = entry.z = tile * TILE_CELLS + 8;
        cr_assert(city_store(rig.city, &entry, NULL));
        // Ten centimetres from a wall.
        Vec3 wall = {entry.x * CELL_METRES + 0.1, 0.3, entry.z * CELL_METRES};
        for (int x = 0; x < entry.plan.width && !plan_cell(&entry.plan, 0, x, 0); x++) {
            wall.x += CELL_METRES;
        }
        rig_look(&rig, vec3_add(wall, (Vec3){0.5, 0, -0.1}), vec3_add(wall, (Vec3){0.52, 0, 0}));
        rig_shoot(&rig, tile == 0 ? &near_origin : &shot);
    }
    plan_free(&entry.plan);
    cr_expect_lt(reduced_difference(&near_origin, &shot), 0.0005);
    cr_expect(memcmp(shot.rgb, shot.rgb + 3 * RIG_WIDTH * 90, 3 * RIG_WIDTH) != 0, "no texture");
    rig_close(&rig);
}
