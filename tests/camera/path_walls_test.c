#include "camera/path_walls.h"

#include "building/proxy.h"
#include "io/plan_text.h"

#include <criterion/criterion.h>

// Two cells and two storeys: a door at z = 3 into the first cell, then an open way to the stairs.
static Entry house(double angle) {
    static const char *const ROWS[2][3] = {{"+w+-+", "|. ^|", "+d+-+"},
                                           {"+-+-+", "|. .|", "+-+-+"}};
    Entry entry = {.x = 10, .z = 10, .angle = angle};
    cr_assert(plan_reset(&entry.plan, 2, 1, 2));
    for (int i = 0; i < 6; i++) {
        cr_assert(plan_row_parse(&entry.plan, i / 3, i % 3, ROWS[i / 3][i % 3], NULL));
    }
    return entry;
}

Test(path_walls, only_doors_stairwells_and_open_sides_let_the_camera_through) {
    static const struct {
        const char *name;
        Vec3 from, to; // in the house's own space
        int storeys;
        bool crosses;
    } CASES[] = {
        {"door", {1.5, 1.7, 9}, {1.5, 1.7, 1}, 9, false},
        {"beside the door", {2.2, 1.7, 9}, {2.2, 1.7, 1}, 9, true},
        {"over the door", {1.5, 2.5, 9}, {1.5, 2.5, 1}, 9, true},
        {"window", {1.5, 1.7, 1}, {1.5, 1.7, -9}, 9, true},
        {"side wall, at speed", {-900, 4, 1}, {900, 4, 1}, 9, true},
        {"open side", {1, 1.7, 1}, {5, 1.7, 1}, 9, false},
        {"stairs", {4.5, 1.7, 1}, {4.5, 4.7, 1}, 9, false},
        {"ceiling", {1.5, 1.7, 1}, {1.5, 4.7, 1}, 9, true},
        {"roof", {4.5, 30, 1}, {4.5, 4.7, 1}, 9, true},
        {"past the wall", {-9, 1.7, 3.4}, {19, 1.7, 3.4}, 9, false},
        {"cut away", {1.5, 30, 1}, {1.5, 1.7, 1}, 1, false},
    };
    for (int angle = 0; angle < 360; angle += 130) {
        CityOptions options = city_options_default();
        options.empty = true;
        City *city = city_create(&options, NULL);
        Entry entry = house(angle);
        cr_assert(city_store(city, &entry, NULL));
        BuildingSpace space = entry_space(&entry);
        for (size_t i = 0; i < COUNT_OF(CASES); i++) {
            Keyframe keys[] = {{.eye = point_to_world(&space, CASES[i].from)},
                               {.time = 2, .eye = point_to_world(&space, CASES[i].to)}};
            WallSearch search = {city, &(Path){keys, 2, 2}, 0, 99, CASES[i].storeys};
            WallCrossing crossing = {.lot.x = 10};
            cr_expect_eq(path_crosses_wall(&search, &crossing), CASES[i].crosses,
                         "%s at %d degrees", CASES[i].name, angle);
            cr_expect_eq(crossing.lot.x, 10);
        }
        plan_free(&entry.plan);
        city_destroy(city);
    }
}
