#include "city/helpers.h"
#include "city/raycast.h"

#include <criterion/criterion.h>

static const char L_SHAPE[] = "+-+-+-+/|. . .|/+ +-+-+/|.|    /+ +    /|.|    /+d+    ";

static City *empty_city(int size) {
    CityOptions options = options_of_size(size);
    options.empty = true;
    return make_city(options);
}

static bool store_text(City *city, Entry entry, const char *text, Error *error) {
    entry.plan = plan_from_text(text);
    bool stored = city_store(city, &entry, error);
    plan_free(&entry.plan);
    return stored;
}

Test(turned, rotations_are_exact_at_quarter_turns_and_true_between) {
    PointXZ east = {1, 0}, north = rotated(rotation_of(90), east);
    cr_expect(north.x == 0 && north.z == -1);
    cr_expect(rotation_of(-180).cos == -1 && rotation_of(540).sin == 0);
    for (int tenths = -4000; tenths < 4000; tenths += 7) {
        Rotation rotation = rotation_of(tenths / 10.0);
        cr_assert_float_eq(rotation.cos, cos(radians(tenths / 10.0)), 1e-14);
        cr_assert_float_eq(rotation.sin, sin(radians(tenths / 10.0)), 1e-14);
    }
}

Test(turned, a_house_may_stand_in_the_notch_of_an_l_at_any_angle) {
    static const char HOUSE[] = "+-+-+/|. .|/+ + +/|. .|/+d+-+";
    Draws draws = {7, 0};
    for (int n = 0; n < 20; n++) {
        City *city = empty_city(300);
        Entry first = {128, 128, .angle = n == 0 ? 0 : draw(&draws, 0, 3599) / 10.0};
        cr_assert(store_text(city, first, L_SHAPE, NULL));
        BuildingSpace space = entry_space(&first);
        Entry house = first;
        for (int inset_cm = 280; inset_cm <= 300; inset_cm += 20) {
            Vec3 at = point_to_world(&space, (Vec3){inset_cm / 100.0, 0, 3});
            house.x = (int)lround(at.x / 3);
            house.z = (int)lround(at.z / 3);
            house.shift = (Shift){(int16_t)lround(at.x * 100 - house.x * CELL_CM),
                                  (int16_t)lround(at.z * 100 - house.z * CELL_CM)};
            cr_assert_eq(store_text(city, house, HOUSE, NULL), inset_cm == 300, "%g", first.angle);
        }
        Building found;
        Vec3 in_house = point_to_world(&space, (Vec3){7, 0, 7});
        Vec3 in_wing = point_to_world(&space, (Vec3){1, 0, 7});
        cr_assert(city_building_at_place(city, (PointXZ){in_house.x, in_house.z}, &found));
        cr_expect_eq(building_id(&found), corner_id(house.x, house.z));
        cr_assert(city_building_at_place(city, (PointXZ){in_wing.x, in_wing.z}, &found));
        cr_expect_eq(building_id(&found), corner_id(128, 128));
        city_destroy(city);
    }
}

Test(turned, one_that_swings_off_the_map_is_refused) {
    City *city = empty_city(20);
    Error error;
    cr_expect_not(store_text(city, (Entry){5, 2, .angle = 90}, L_SHAPE, &error));
    cr_expect_str_eq(error.message,
                     "the 3x3 building at 5,2, as it is turned, leaves the 20x20 map");
    cr_expect(store_text(city, (Entry){5, 3, .angle = 90}, L_SHAPE, NULL));
    city_destroy(city);
}

// Whether a lot holds any of many points of the turned one.
static bool lot_holds_part(Lot lot, const Entry *entry) {
    enum { STEPS = 160 };
    BuildingSpace space = entry_space(entry);
    for (int n = 0; n < STEPS * STEPS; n++) {
        int column = n % STEPS, row = n / STEPS;
        Vec3 at = point_to_world(&space, (Vec3){entry->plan.width * 3.0 * column / (STEPS - 1), 0,
                                                entry->plan.depth * 3.0 * row / (STEPS - 1)});
        if (at.x / 3 > lot.x && at.x / 3 < lot.x + lot.width && at.z / 3 > lot.z &&
            at.z / 3 < lot.z + lot.depth) {
            return true;
        }
    }
    return false;
}

Test(turned, displace_by_their_turned_lots_and_are_within_the_bounds_of_their_squares) {
    City *city = make_city(options_of_size(300));
    BuildingList before = walk_city(city, &(CellRect){60, 60, 140, 140}, NULL);
    Entry entry = {130, 131, .angle = 143};
    cr_assert(plan_reset(&entry.plan, 40, 9, 30));
    *plan_at(&entry.plan, 29, 79, 17) = CELL_FLOOR;
    cr_assert(city_store(city, &entry, NULL));
    BuildingList after = walk_city(city, &(CellRect){60, 60, 140, 140}, NULL);
    size_t kept = 0;
    for (size_t n = 0; n < before.count; n++) {
        if (!lot_holds_part(before.items[n].lot, &entry)) {
            cr_assert_eq(building_id(&after.items[kept++]), building_id(&before.items[n]));
        }
    }
    cr_expect(kept + 2 < before.count && after.count == kept + 1);
    Bounds own = building_bounds(&after.items[kept]);
    for (int side = 1; side <= 4; side *= 2) {
        Bounds square = city_square_bounds(city, (TileSquare){side == 1, side == 1, side});
        cr_expect(square.min.x <= own.min.x && square.min.z <= own.min.z && square.max.y >= 90);
    }
    cr_expect_lt(city_square_bounds(city, (TileSquare){2, 2, 1}).max.y, 61, "its own squares only");
    cr_expect_neq(city_square_revision(city, (TileSquare){0, 0, 1}), 0);
    cr_expect_eq(city_square_revision(city, (TileSquare){2, 2, 1}), 0);
    city_unstore(city, 130, 131);
    cr_expect_eq(city_square_revision(city, (TileSquare){0, 0, 4}), 0);
    plan_free(&entry.plan);
    array_free(&before);
    array_free(&after);
    city_destroy(city);
}

Test(turned, rays_meet_walls_and_pitched_roofs_where_they_are) {
    City *city = empty_city(300);
    Entry entry = {128, 128, {40, -70}, 213.5, .look.roof_shape = ROOF_GABLED};
    cr_assert(store_text(city, entry, L_SHAPE, NULL));
    BuildingSpace space = entry_space(&entry);
    static const struct {
        Vec3 origin, direction;
        double distance;
    } CASTS[] = {{{20, 1, 7}, {-1, 0, 0}, 17},
                 {{7, 10, 1.5}, {0, -1, 0}, 10 - 4.05},
                 {{7, 10, 0.5}, {0, -1, 0}, 10 - 3.35},
                 {{7, 10, 7}, {0, -1, 0}, 10}};
    for (size_t i = 0; i < COUNT_OF(CASTS); i++) {
        Ray ray = {point_to_world(&space, CASTS[i].origin),
                   direction_to_world(&space, CASTS[i].direction)};
        cr_expect_float_eq(city_raycast(city, &(RayQuery){ray, .reach = 100}).distance,
                           CASTS[i].distance, 1e-3, "cast %zu", i);
    }
    city_destroy(city);
}
