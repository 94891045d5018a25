// A metro among hills.
#include "camera/aim.h"
#include "camera/motion.h"
#include "camera/walker.h"
#include "city/helpers.h"
#include "city/raycast.h"
#include "layout/metro/shape.h"

#include <criterion/criterion.h>

static City *hilly_metro(int size, uint32_t seed, int hills) {
    CityOptions options = metro_of_size(size, seed);
    options.hills = hills;
    return make_city(options);
}

Test(hills, are_the_same_everywhere_and_change_no_lot_or_plan) {
    City *flat = hilly_metro(300, 4, 0), *hilly = hilly_metro(300, 4, 120);
    cr_expect_eq(tiles_digest(flat), tiles_digest(hilly));
    cr_expect_not(city_terrain(flat)->hilly);
    cr_expect_gt(city_terrain(flat)->range.high, 300, "the horizon has hills");
    const HeightGrid *grid = &city_terrain(hilly)->inner.grid;
    uint64_t digest =
        hash_bytes(0, grid->heights, (size_t)(grid->columns * grid->rows) * sizeof(float));
    cr_expect_eq(digest, UINT64_C(0x9FA519FEA45ABE29), "%llx", (unsigned long long)digest);
    city_destroy(flat);
    city_destroy(hilly);
}

Test(hills, rise_as_high_as_asked_from_a_level_river) {
    static const int SIZES[] = {200, 500, 1400, 4200}, HILLS[] = {30, 120, 600, 250};
    for (uint32_t i = 0; i < COUNT_OF(SIZES); i++) {
        City *city = hilly_metro(SIZES[i], i, HILLS[i]);
        Metro metro = metro_of(city_options(city));
        double highest = 0, side = SIZES[i] * CELL_METRES;
        for (int n = 0; n <= 200; n++) {
            double x = side * n / 200;
            highest = max_real(
                highest,
                terrain_range_along(city_terrain(city), (PointXZ){x, 0}, (PointXZ){x, side}).high);
            int z = river_middle_cm(&metro, river_near(&metro, SIZES[i] / 2), (int)(x * 100));
            int reach = river_corridor_cm(&metro);
            cr_assert_lt(terrain_range_along(city_terrain(city), (PointXZ){x, (z - reach) / 100.0},
                                             (PointXZ){x, (z + reach) / 100.0})
                             .high,
                         0.06);
        }
        cr_expect_float_eq(highest, HILLS[i], 0.04 * HILLS[i], "%f", highest);
        city_destroy(city);
    }
}

static void expect_seated(const City *city, const Building *building) {
    TurnedRect lot = lot_rect(building);
    double base = building_base(building), highest = -INFINITY;
    for (int i = 0; i < 49; i++) {
        int column = i % 7, row = i / 7;
        double land = land_under(city, point_to_world(&lot.space, (Vec3){lot.size.x * column / 6, 0,
                                                                         lot.size.z * row / 6}));
        cr_assert(land <= base + 0.01 && land >= base - building_foundation(building));
        highest = max_real(highest, land);
    }
    cr_assert_lt(base, highest + 1);
    Bounds own = building_bounds(building);
    Bounds tile = city_square_bounds(
        city, (TileSquare){building->lot.x / TILE_CELLS, building->lot.z / TILE_CELLS, 1});
    cr_assert(tile.min.y <= own.min.y && own.max.y <= tile.max.y);
}

Test(hills, no_building_floats_or_is_buried_whether_generated_or_stored) {
    City *city = hilly_metro(400, 2, 150);
    cr_assert(store_box(city, 20, 20, 9, 6, 2, NULL));
    for (uint32_t seed = 3; seed < 5; seed++) {
        city_reseed(city, seed);
        BuildingList all = walk_city(city, NULL, NULL);
        for (size_t i = 0; i < all.count; i++) {
            expect_seated(city, &all.items[i]);
        }
        array_free(&all);
        RayHit roof = city_raycast(city, &(RayQuery){{{70, 900, 70}, {0, -1, 0}}, .reach = 1000});
        cr_assert(roof.kind == HIT_BUILDING && roof.storey == 1);
        cr_expect_float_eq(roof.point.y, building_base(&roof.building) + 2 * CELL_METRES, 1e-6);
        cr_expect_gt(building_base(&roof.building), 5);
    }
    city_destroy(city);
}

static void walk(Walker *walker, City *city, double yaw, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        cr_assert(
            walker_advance(walker, city, (Heading){yaw, 0}, (Steering){.ahead = 1}, 1.0 / 30));
        cr_assert_geq(walker->feet.y, land_under(city, walker->feet) - 0.2);
    }
}

Test(hills, the_walker_climbs_to_every_door_and_comes_out_again) {
    City *city = hilly_metro(400, 1, 100);
    BuildingList all = walk_city(city, NULL, NULL);
    int climbed = 0;
    for (size_t i = 0; i < all.count; i += 13) {
        const Building *building = &all.items[i];
        Doorsteps flights[MOST_DOORSTEPS];
        if (building_doorsteps(building, flights) == 0) {
            continue;
        }
        BuildingSpace space = building_space(building);
        Vec3 out = {facing_step_x(flights->facing), 0, facing_step_z(flights->facing)};
        Vec3 door = point_to_world(&space, on_ground(flights->threshold));
        Walker walker = {0};
        cr_assert(walker_place(&walker, city, vec3_add(door, vec3_scale(out, flights->length))));
        int ticks = (int)(10 * (flights->length + 0.9));
        walk(&walker, city, atan2(-out.x, -out.z), ticks);
        cr_expect_float_eq(walker.feet.y, door.y, 0.01, "into %d,%d: stuck %.2f m out, of %.2f",
                           building->lot.x, building->lot.z,
                           vec3_dot(vec3_sub(walker.feet, door), out), flights->length);
        cr_expect_lt(vec3_dot(vec3_sub(walker.feet, door), out), 0, "into %d,%d", building->lot.x,
                     building->lot.z);
        walk(&walker, city, atan2(out.x, out.z), ticks + 5);
        cr_expect_lt(walker.feet.y, land_under(city, walker.feet) + 0.5);
        climbed += door.y - walker.feet.y > 1;
        walker_free(&walker);
    }
    cr_expect_gt(climbed, 5);
    array_free(&all);
    city_destroy(city);
}

Test(hills, the_cameras_keep_clear) {
    City *city = hilly_metro(500, 7, 400);
    for (MotionKind kind = MOTION_TOUR; kind <= MOTION_OVERVIEW; kind++) {
        for (int seconds = 0; seconds < 240; seconds++) {
            Vec3 eye = motion_camera(&(Motion){.kind = kind, .fov = 60}, city, 7, seconds).eye;
            Building under;
            cr_assert_gt(eye.y, land_under(city, eye) + 1.5, "%s at %d s", MOTION_NAMES[kind],
                         seconds);
            cr_assert(!city_building_at_place(city, (PointXZ){eye.x, eye.z}, &under) ||
                          eye.y > building_bounds(&under).max.y,
                      "%s at %d s", MOTION_NAMES[kind], seconds);
        }
    }
    city_destroy(city);
}
