#include "city/helpers.h"
#include "city/raycast.h"

#include <criterion/criterion.h>

static bool is_solid(City *city, Vec3 point, Plan *plan) {
    int x = (int)floor(point.x / CELL_METRES), z = (int)floor(point.z / CELL_METRES);
    Building building;
    return point.y < 0 ||
           (city_building_at(city, x, z, &building) && city_outline(city, &building, plan) &&
            plan_cell(plan, (int)(point.y / CELL_METRES), x - building.lot.x, z - building.lot.z));
}

Test(raycast, stops_where_marching_first_meets_something) {
    City *city = make_city(options_of_size(400));
    cr_assert(store_box(city, 120, 120, 60, 60, 25, NULL));
    Draws draws = {.stream = 4};
    Plan plan = {0};
    int kinds[3] = {0};
    for (int n = 0; n < 200; n++) {
        double numbers[6];
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            numbers[i] = draw(&draws, 0, 99999) / 1e5;
        }
        Ray ray = {{numbers[0] * 1400 - 100, 76 + numbers[1] * 50, numbers[2] * 1400 - 100},
                   vec3_unit((Vec3){numbers[3] - 0.5, -numbers[4] / 3, numbers[5] - 0.5})};
        RayHit hit = city_raycast(city, &(RayQuery){.ray = ray, .reach = 600});
        kinds[hit.kind]++;
        bool clear = true;
        for (int metres = 0; metres < hit.distance; metres++) {
            clear &=
                !is_solid(city, vec3_add(ray.origin, vec3_scale(ray.direction, metres)), &plan);
        }
        Vec3 beyond = vec3_add(hit.point, vec3_scale(ray.direction, 1e-4));
        cr_assert(clear && is_solid(city, beyond, &plan) == (hit.kind != HIT_NOTHING), "ray %d", n);
    }
    cr_assert(kinds[HIT_NOTHING] > 10 && kinds[HIT_GROUND] > 10 && kinds[HIT_BUILDING] > 10);
    plan_free(&plan);
    city_destroy(city);
}

static int two_storeys(void *context, const Building *building) {
    (void)context;
    (void)building;
    return 2;
}

Test(raycast, meets_cutaways_and_free_walls) {
    CityOptions options = options_of_size(50);
    options.empty = true;
    City *city = make_city(options);
    Entry wall = {.x = 20, .z = 10, .plan = plan_from_text("+ +/  |/+ +")};
    cr_assert(store_box(city, 10, 10, 2, 2, 5, NULL) && city_store(city, &wall, NULL));
    RayQuery down = {.ray = {{31, 100, 31}, {0, -1, 0}}, .reach = 1000};
    RayHit hit = city_raycast(city, &down);
    cr_assert(hit.kind == HIT_BUILDING && hit.building.lot.x == 10 && hit.storey == 4);
    cr_assert_float_eq(hit.distance, 85, 1e-9);
    down.visible_storeys = two_storeys;
    hit = city_raycast(city, &down);
    cr_assert(hit.storey == 1 && fabs(hit.point.y - 6) < 1e-9);
    hit = city_raycast(city, &(RayQuery){.ray = {{50, 1, 31}, {1, 0, 0}}, .reach = 1000});
    cr_assert(hit.kind == HIT_BUILDING && fabs(hit.point.x - 63) < 1e-9);
    plan_free(&wall.plan);
    city_destroy(city);
}
