// A walker among furniture, and in the lift.
#include "camera/walker.h"
#include "city/helpers.h"

#include <criterion/criterion.h>

static const double TICK = 1.0 / 30;

static City *city;
static Walker walker;
static Interior interior;
static FurnishedFloor storey;
static BuildingSpace space;

// A metro's first tower.
static void set_up(void) {
    city = make_city(metro_of_size(500, 1));
    const Tile *tile = city_tile(city, 2, 1);
    const Building *tower = tile->buildings;
    while (tower < tile->buildings + tile->count - 1 && tower->lot.floors < 12) {
        tower++;
    }
    space = building_space(tower);
    cr_assert(tower->lot.floors >= 12 && city_interior(city, tower, &interior) &&
              furnished_floor_make(&interior, 0, &storey));
}

static void tear_down(void) {
    walker_free(&walker);
    interior_free(&interior);
    furnished_floor_free(&storey);
    city_destroy(city);
}

TestSuite(visit, .init = set_up, .fini = tear_down);

// Stands before something, and returns the heading towards it.
static Heading stand_before(const FloorRect *rect, double gap) {
    PointXZ at = floor_rect_point(rect, 0, rect->half_depth + gap);
    cr_assert(walker_place(&walker, city, point_to_world(&space, (Vec3){at.x, 1, at.z})));
    PointXZ front = rotated(space.rotation, rect->front);
    return (Heading){atan2(-front.x, -front.z), 0};
}

static void steer(Heading *heading, Steering steering, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        cr_assert(walker_advance(&walker, city, *heading, steering, TICK));
        heading_turn(heading, walker.turn, 0);
    }
}

static PointXZ place_by(const FloorRect *rect) {
    Vec3 own = point_from_world(&space, walker.feet);
    return floor_rect_own(rect, (PointXZ){own.x, own.z});
}

Test(visit, furniture_stops_the_walker) {
    const Furniture *piece = storey.furnishing.pieces.items;
    while (piece->kind != FURNITURE_CABINET) {
        cr_assert_lt(++piece, storey.furnishing.pieces.items + storey.furnishing.pieces.count);
    }
    Heading heading = stand_before(&piece->place, 0.5);
    steer(&heading, (Steering){.ahead = 1, .fast = true}, 20);
    cr_expect_float_eq(place_by(&piece->place).z, piece->place.half_depth + 0.25, 0.01);
}

Test(visit, the_lift_takes_the_walker_to_every_storey_and_lets_it_out) {
    const Furnishing *furnishing = &storey.furnishing;
    Heading heading = stand_before(&furnishing->lift, 0.5);
    steer(&heading, (Steering){.up = 1}, 1);
    cr_expect_float_eq(walker.feet.y, space.base, 1e-9, "it is not called from outside");
    for (int index = 1; index <= interior.storeys; index++) {
        steer(&heading, (Steering){.ahead = 1}, 20);
        cr_assert(visit_is_in_lift(&walker.visit, walker.feet), "storey %d", index - 1);
        steer(&heading, (Steering){.up = 1}, 1);
        int reached = min_int(index, interior.storeys - 1);
        cr_assert(furnished_floor_make(&interior, reached, &storey));
        steer(&heading, (Steering){.ahead = -1}, 6);
        cr_assert_float_eq(walker.feet.y, space.base + 3 * reached, 1e-9);
        steer(&heading, (Steering){.ahead = -1}, 12);
        cr_assert_gt(place_by(&furnishing->lift).z, furnishing->lift.half_depth + 0.25);
    }
    steer(&heading, (Steering){.ahead = 1}, 20);
    steer(&heading, (Steering){.up = -1, .fast = true}, 4 * interior.storeys);
    cr_expect_float_eq(walker.feet.y, space.base, 1e-9);
}
