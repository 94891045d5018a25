#include "camera/walker.h"

#include "base/numbers.h"
#include "map/small_maps.h"

#include <criterion/criterion.h>

TestSuite(posts, .init = maps_enter, .fini = maps_leave);

// Runs along +x from 1.5 m before a place. Returns the nearest that the feet come to it.
static double run_at(Walker *walker, City *city, Vec3 place, double aside) {
    cr_assert(walker_place(walker, city, vec3_add(place, (Vec3){-1.5, 0, aside})));
    double nearest = INFINITY;
    for (int tick = 0; tick < 60; tick++) {
        cr_assert(walker_advance(walker, city, (Heading){PI / 2, 0},
                                 (Steering){.ahead = 1, .fast = true}, 0.01));
        nearest = min_real(nearest, hypot(walker->feet.x - place.x, walker->feet.z - place.z));
    }
    return nearest;
}

static void expect_posts_to_stop(City *city, int tile) {
    Ground ground = {0};
    Walker walker = {0};
    int passed[PROP_KIND_COUNT] = {0};
    cr_assert(city_ground(city, tile, tile, GROUND_FINE, &ground));
    for (size_t i = 0; i < ground.props.count; i++) {
        Prop prop = ground.props.items[i];
        double corner = tile * TILE_CELLS * CELL_METRES;
        Vec3 foot = {corner + prop.x / 100.0, 0, corner + prop.z / 100.0};
        if (passed[prop.kind] < 8) {
            cr_expect_gt(run_at(&walker, city, foot, 0), prop.kind == PROP_LAMP ? 0.3 : 0.45);
            cr_expect_gt(run_at(&walker, city, foot, 0.15), 0.3);
            passed[prop.kind] += walker.feet.x > foot.x + 1;
        }
    }
    cr_expect(passed[PROP_TREE] > 3 && passed[PROP_LAMP] > 3, "it must slide past them");
    walker_free(&walker);
    ground_free(&ground);
}

Test(posts, trunks_and_lamps_stop_the_walker_in_every_layout) {
    for (CityLayout layout = 0; layout < LAYOUT_COUNT; layout++) {
        CityOptions options = city_options_for_layout(city_options_default(), layout);
        options.width = options.depth = 220;
        Error error;
        City *city = city_create(&options, &error);
        expect_posts_to_stop(city, 0);
        city_destroy(city);
    }
}

Test(posts, and_on_a_map) {
    expect_posts_to_stop(
        city_of_map(read_features(
            textf("%s,%s,%s", polygon_feature("\"building\":\"yes\"", box_ring(0, 0, 20, 20)),
                  line_feature("\"highway\":\"residential\"", "0,40 250,40"),
                  line_feature("\"natural\":\"tree_row\"", "0,60 100,60")))),
        1);
}

Test(posts, a_tree_that_a_reseed_has_moved_stops_nobody) {
    CityOptions options = city_options_default();
    Error error;
    City *city = city_create(&options, &error);
    Ground ground = {0};
    Walker walker = {0};
    cr_assert(city_props(city, 0, 0, GROUND_FINE, &ground.props));
    Prop last = ground.props.items[ground.props.count - 1]; // in a park
    Vec3 foot = {last.x / 100.0, 0, last.z / 100.0}, step = {0};
    cr_assert(posts_deflect(&walker.posts, city, foot, 0.25, &step));
    cr_expect_gt(vec3_length(step), 0);
    city_reseed(city, 2);
    step = (Vec3){0};
    cr_assert(posts_deflect(&walker.posts, city, foot, 0.25, &step));
    cr_expect_eq(vec3_length(step), 0);
    walker_free(&walker);
    ground_free(&ground);
    city_destroy(city);
}
