#include "building/plan_proxy.h"
#include "city/helpers.h"

#include <criterion/criterion.h>

static bool box_holds(const Building *building, const ProxyBox *box, Vec3 in_city, bool solid) {
    BuildingSpace space = box_space(building, box);
    Vec3 at = point_from_world(&space, in_city);
    return at.x > 0 && at.x < box->width && at.z > 0 && at.z < box->depth && at.y > box->bottom &&
           at.y < (solid ? box->solid_top : box->top) && !box->on_roof;
}

static int boxes_holding(const Building *building, Vec3 own, bool solid) {
    ProxyBox boxes[MAX_PROXY_BOXES];
    BuildingSpace space = building_space(building);
    int count = 0;
    for (int i = building_proxy(building, NO_STOREY_LIMIT, boxes); i-- > 0;) {
        count += box_holds(building, &boxes[i], point_to_world(&space, own), solid);
    }
    return count;
}

// Every floor is in a box, and only floor is in a solid one; if it is `exact`, all floor is.
static void expect_cover(const Building *building, const Plan *plan, bool exact) {
    int wrong = 0;
    for (int n = 0; n < plan->width * plan->depth * plan->floors; n++) {
        int x = n % plan->width, z = n / plan->width % plan->depth;
        int storey = n / plan->width / plan->depth;
        Vec3 middle = vec3_scale((Vec3){x + 0.5, storey + 0.5, z + 0.5}, CELL_METRES);
        wrong += plan_cell(plan, storey, x, z) ? boxes_holding(building, middle, exact) == 0
                                               : boxes_holding(building, middle, true) > 0;
    }
    cr_assert_eq(wrong, 0, "at %d,%d", building->lot.x, building->lot.z);
}

static void wall_in(Plan *plan) {
    for (int n = 0; n < plan->width * plan->depth * plan->floors * 4; n++) {
        Facing side = (Facing)(n % 4);
        int x = n / 4 % plan->width, z = n / 4 / plan->width % plan->depth;
        int storey = n / 4 / plan->width / plan->depth;
        if (plan_cell(plan, storey, x, z) &&
            !plan_cell(plan, storey, x + facing_step_x(side), z + facing_step_z(side))) {
            *plan_side(plan, storey, x, z, side) = EDGE_PLAIN;
        }
    }
}

Test(proxy, covers_any_plan_and_is_solid_only_where_the_plan_is) {
    Draws draws = {3, 0};
    Plan plan = {0};
    for (int n = 0; n < 150; n++) {
        int width = draw(&draws, 1, n % 10 ? 8 : 64), depth = draw(&draws, 1, 9);
        cr_assert(plan_reset(&plan, width, depth, draw(&draws, 1, 4)));
        int percent = draw(&draws, 30, 110);
        for (int i = 0; i < width * depth * plan.floors; i++) {
            *plan_at(&plan, i / width / depth, i % width * 2 + 1, i / width % depth * 2 + 1) =
                draw(&draws, 0, 99) < percent;
        }
        wall_in(&plan);
        Building building = {{200, 200, (uint8_t)width, (uint8_t)depth, (uint8_t)plan.floors},
                             .look.roof_shape = (uint8_t)(n % PLAN_ROOF_SHAPES),
                             .angle = draw(&draws, 0, 359),
                             .edited = &plan};
        Proxy *proxy = plan_proxy(&building);
        building.proxy = proxy;
        cr_assert(proxy && proxy->count <= MAX_PROXY_BOXES);
        expect_cover(&building, &plan, percent >= 100);
        free(proxy);
    }
    plan_free(&plan);
}

Test(proxy, of_a_generated_plan_is_as_simple_as_its_massing_and_has_its_windows) {
    City *city = make_city(options_of_size(200));
    BuildingList all = walk_city(city, NULL, NULL);
    Plan plan = {0};
    for (size_t n = 0; n < all.count; n++) {
        Building building = all.items[n];
        ProxyBox boxes[MAX_PROXY_BOXES];
        int count = building_proxy(&building, NO_STOREY_LIMIT, boxes);
        cr_assert(city_plan(city, &building, &plan));
        expect_cover(&building, &plan, true);
        building.edited = &plan;
        Proxy *proxy = plan_proxy(&building);
        building.proxy = proxy;
        expect_cover(&building, &plan, true);
        cr_assert_leq(proxy->count, count + 1);
        if (building.massing.block_count == 1 && building.lot.width >= 8) {
            cr_assert_eq(proxy->boxes[0].windows_x, boxes[0].windows_x);
            cr_assert_eq(proxy->boxes[0].door_bay, boxes[0].door_bay);
        }
        free(proxy);
    }
    plan_free(&plan);
    array_free(&all);
    city_destroy(city);
}

Test(proxy, an_open_plan_hides_nothing_and_a_free_wall_has_a_box) {
    Plan plan = plan_from_text("+-+-+-+/|. .   /+-+-+  ");
    Building building = {{9, 9, 3, 1, 1}, .edited = &plan};
    Proxy *proxy = plan_proxy(&building);
    building.proxy = proxy;
    cr_expect_eq(boxes_holding(&building, (Vec3){1, 1, 1}, false), 1);
    cr_expect_eq(boxes_holding(&building, (Vec3){1, 1, 1}, true), 0);
    cr_expect_eq(boxes_holding(&building, (Vec3){8, 1, 0}, false), 1);
    cr_expect_eq(boxes_holding(&building, (Vec3){8, 1, 1}, false), 0);
    free(proxy);
    plan_free(&plan);
}

Test(proxy, every_crown_is_within_the_bounds_and_goes_with_a_cutaway) {
    for (int n = 0; n < CROWN_COUNT * PLAN_ROOF_SHAPES; n++) {
        Building building = {{9, 9, 7, 5, 4},
                             {.roof = {1, 1, 5, 4},
                              .roof_shape = (uint8_t)(n / CROWN_COUNT),
                              .crown = (uint8_t)(n % CROWN_COUNT)},
                             {{{0, 0, 7, 5, 4}}, .block_count = 1},
                             .angle = 30};
        ProxyBox boxes[MAX_PROXY_BOXES];
        int count = building_proxy(&building, NO_STOREY_LIMIT, boxes);
        cr_expect_eq(count > 1, n < CROWN_COUNT || n % CROWN_COUNT != CROWN_PLANT);
        for (int i = 0; i < count; i++) {
            cr_expect_leq(boxes[i].top + boxes[i].rise, building_bounds(&building).max.y + 1e-4);
        }
        cr_expect(building_proxy(&building, 4, boxes) == 1 && boxes[0].top + boxes[0].rise == 12);
    }
}
