// The library as its users see it: this file includes nothing else of ours.
#include "base/scratch.h"

#include <citymark.h>
#include <criterion/criterion.h>
#include <limits.h>
#include <math.h>
#include <string.h>

TestSuite(library, .init = scratch_enter, .fini = scratch_leave);

static citymark_error error;

static citymark_city *small_city(void) {
    citymark_options options = citymark_default_options();
    options.width = options.depth = 60;
    citymark_city *city = citymark_city_create(&options, &error);
    cr_assert(city, "%s", error.message);
    return city;
}

static void expect_refusal(bool succeeded, const char *part) {
    cr_expect(!succeeded && error.status == CITYMARK_BAD_INPUT && strstr(error.message, part),
              "'%s' lacks '%s'", error.message, part);
}

typedef struct Tally {
    int count, stop_at;
} Tally;

static bool count_lot(void *context, const citymark_lot *lot) {
    Tally *tally = context;
    cr_assert_gt(lot->floors, 0);
    return ++tally->count != tally->stop_at;
}

static int count_lots(const citymark_city *city, const citymark_region *region, int stop_at) {
    Tally tally = {0, stop_at};
    cr_assert(citymark_city_visit(city, region, count_lot, &tally, &error));
    return tally.count;
}

Test(library, visits_regions_and_stops_when_asked) {
    citymark_city *city = small_city();
    int all = count_lots(city, NULL, 0);
    cr_expect_gt(all, 10);
    cr_expect_eq(count_lots(city, NULL, 3), 3);
    cr_expect_eq(count_lots(city, &(citymark_region){-5, -5, 8, 8}, 0), 1);
    cr_expect_eq(count_lots(city, &(citymark_region){1, 1, INT_MAX, INT_MAX}, 0), all);
    cr_expect_eq(count_lots(city, &(citymark_region){INT_MIN, 0, -1, 0}, 0), 0);
    citymark_city_destroy(city);
}

Test(library, an_edit_survives_saving_and_loading) {
    citymark_city *city = small_city();
    citymark_plan *plan = citymark_city_plan(city, 3, 3, &error);
    citymark_lot lot = citymark_plan_lot(plan);
    cr_assert(lot.x == 2 && lot.z == 2 && lot.width == 16 && lot.depth == 14 && lot.floors == 15);
    cr_assert(citymark_plan_set_edge(plan, 9, 7, 7, CITYMARK_NEG_Z, CITYMARK_DOOR, &error));
    cr_assert(citymark_plan_set_cell(plan, 9, 0, 0, CITYMARK_STAIRS, &error));
    cr_assert(citymark_city_place(city, lot.x, lot.z, plan, &error));
    cr_assert(citymark_city_remove(city, 21, 3, &error));
    cr_assert(citymark_city_save(city, "town.json", &error));
    citymark_plan_destroy(plan);
    citymark_city_destroy(city);

    city = citymark_city_load("town.json", &error);
    cr_expect_eq(citymark_city_options(city).width, 60);
    cr_expect_not(citymark_city_find(city, 21, 3, &lot));
    plan = citymark_city_plan(city, 2, 2, &error);
    cr_expect_eq(citymark_plan_edge(plan, 9, 7, 6, CITYMARK_POS_Z), CITYMARK_DOOR);
    cr_expect_eq(citymark_plan_cell(plan, 9, 0, 0), CITYMARK_STAIRS);
    cr_expect_eq(citymark_plan_cell(plan, 9, -1, 0), CITYMARK_OUTSIDE);
    cr_expect_eq(citymark_plan_edge(plan, 99, 0, 0, CITYMARK_POS_X), CITYMARK_NO_WALL);
    citymark_plan_destroy(plan);
    citymark_city_destroy(city);
}

Test(library, a_storey_is_read_as_editors_save_it_and_a_bad_one_changes_nothing) {
    citymark_plan *plan = citymark_plan_create(1, 1, 1, &error);
    cr_assert(citymark_plan_set_storey(plan, 0, "\xEF\xBB\xBF+w+  \r\n|.\r\n+d+\r\n\r\n", &error));
    expect_refusal(citymark_plan_set_storey(plan, 0, "+-+\n|x|", &error), "row 2, column 2");
    expect_refusal(citymark_plan_set_storey(plan, 0, "+-+-+", &error), "row 1 leaves the 1x1 plan");
    expect_refusal(citymark_plan_set_storey(plan, 0, "\n\n\n|", &error), "row 4");
    expect_refusal(citymark_plan_set_storey(plan, 1, "", &error), "storey");
    cr_expect_eq(citymark_plan_edge(plan, 0, 0, 0, CITYMARK_NEG_Z), CITYMARK_WINDOW);
    cr_expect_eq(citymark_plan_edge(plan, 0, 0, 0, CITYMARK_POS_X), CITYMARK_NO_WALL);
    cr_expect_eq(citymark_plan_edge(plan, 0, 0, 0, CITYMARK_POS_Z), CITYMARK_DOOR);
    citymark_plan_destroy(plan);
}

Test(library, every_level_meshes_with_materials_that_have_textures) {
    static uint8_t rgb[CITYMARK_TEXTURE_SIZE * CITYMARK_TEXTURE_SIZE * 3];
    citymark_city *city = small_city();
    size_t indices[3][3];
    for (int i = 0; i < 9; i++) {
        citymark_mesh_options options = {.merge = i % 3, .detail = i / 3, .sealed = i % 2};
        citymark_mesh *mesh = citymark_mesh_building(city, 3, 3, &options, &error);
        cr_assert(mesh && mesh->origin[0] == 6 && mesh->origin[2] == 6);
        const citymark_part *last = &mesh->parts[mesh->part_count - 1];
        cr_assert_eq(last->first_index + last->index_count, mesh->index_count);
        if (i == 0) {
            cr_assert(citymark_texture(last->material, rgb, &error), "%s", error.message);
            cr_assert_neq(memcmp(rgb, rgb + 3, sizeof rgb - 3), 0);
        }
        indices[i / 3][i % 3] = mesh->index_count;
        citymark_mesh_destroy(mesh);
    }
    cr_expect(indices[0][0] < indices[1][2] && indices[1][2] < indices[1][1] &&
              indices[1][1] < indices[1][0] && indices[1][0] < indices[2][0]);
    citymark_city_destroy(city);
}

Test(library, mistakes_are_named) {
    citymark_options options = citymark_default_options();
    options.windows = NAN;
    expect_refusal(citymark_city_create(&options, &error), "windows");
    expect_refusal(citymark_city_load("missing.json", &error), "missing.json");
    expect_refusal(citymark_plan_create(65, 1, 1, &error), "width");
    cr_expect_null(citymark_plan_create(1, 1, 0, NULL));

    citymark_city *city = small_city();
    citymark_plan *plan = citymark_plan_create(4, 4, 1, &error);
    expect_refusal(citymark_plan_set_look(plan, "brik", NULL, &error), "'brick'");
    expect_refusal(citymark_plan_set_cell(plan, 0, 4, 0, CITYMARK_FLOOR, &error), "x: 4");
    expect_refusal(citymark_plan_set_edge(plan, 0, 0, 0, 7, CITYMARK_DOOR, &error), "side");
    expect_refusal(citymark_city_place(city, 58, 0, plan, &error), "leaves");
    expect_refusal(citymark_city_plan(city, INT_MIN, INT_MAX, &error), "no building");
    expect_refusal(
        citymark_mesh_building(city, 3, 3, &(citymark_mesh_options){.detail = 3}, &error),
        "detail");
    expect_refusal(citymark_export(city, "city.fbx", NULL, &error), ".glb or .obj");
    citymark_plan_destroy(plan);
    citymark_city_destroy(city);
}

Test(library, null_options_are_the_defaults) {
    citymark_city *city = citymark_city_create(NULL, &error);
    cr_assert(city, "%s", error.message);
    cr_expect_eq(citymark_city_options(city).width, 500);
    citymark_mesh_options usual = {.merge = CITYMARK_MERGE_RUNS, .detail = CITYMARK_DETAIL_FULL};
    citymark_mesh *implied = citymark_mesh_building(city, 2, 2, NULL, &error);
    citymark_mesh *stated = citymark_mesh_building(city, 2, 2, &usual, &error);
    cr_assert(implied && stated && stated->index_count > 0);
    cr_expect_eq(implied->index_count, stated->index_count);
    citymark_mesh_destroy(implied);
    citymark_mesh_destroy(stated);
    citymark_city_destroy(city);
}

Test(library, a_turned_and_pitched_building_is_stored_found_and_meshed) {
    citymark_city *city = small_city();
    citymark_plan *plan = citymark_plan_create(2, 1, 1, &error);
    cr_assert(citymark_plan_set_storey(plan, 0, "+w+-+\n|. .|\n+d+-+\n", &error));
    cr_expect_str_eq(citymark_plan_roof_shape(plan), "flat");
    cr_assert(
        citymark_plan_set_pose(plan, &(citymark_pose){.angle = -270, .shift = {0.5, 0}}, &error) &&
        citymark_plan_set_roof_shape(plan, "Gabled", &error));
    expect_refusal(citymark_plan_set_pose(plan, &(citymark_pose){.angle = NAN}, &error), "angle");
    expect_refusal(citymark_plan_set_pose(plan, &(citymark_pose){.shift = {0, 4}}, &error),
                   "shift");
    expect_refusal(citymark_plan_set_roof_shape(plan, "dome", &error), "hipped");
    cr_assert(citymark_city_place(city, 10, 10, plan, &error), "%s", error.message);
    citymark_plan_destroy(plan);

    // A quarter turn takes +x to -z, so the house leaves its corner cell free.
    citymark_lot lot;
    cr_expect(!citymark_city_find(city, 10, 10, &lot) && citymark_city_find(city, 10, 8, &lot));
    plan = citymark_city_plan(city, 10, 10, &error);
    cr_assert(plan, "%s", error.message);
    cr_expect(citymark_plan_pose(plan).angle == 90 && citymark_plan_pose(plan).shift[0] == 0.5);
    cr_expect_str_eq(citymark_plan_roof_shape(plan), "gabled");

    citymark_mesh *mesh = citymark_mesh_building(city, 10, 10, NULL, &error);
    cr_assert(mesh, "%s", error.message);
    const float *ridge = mesh->vertices[0].position;
    for (const citymark_vertex *vertex = mesh->vertices;
         vertex < mesh->vertices + mesh->vertex_count; vertex++) {
        const float *at = vertex->position;
        double eaves = at[1] > 2.5 ? 0.31 : 0.001;
        cr_assert(fabs(at[0] - 2.0) < 1.5 + eaves && fabs(at[2] + 3.0) < 3 + eaves, "%g,%g,%g",
                  at[0], at[1], at[2]);
        ridge = at[1] > ridge[1] ? at : ridge;
    }
    cr_expect(fabs(ridge[0] - 2.0) < 0.01 && ridge[1] > 4);
    citymark_mesh_destroy(mesh);
    citymark_plan_destroy(plan);
    citymark_city_destroy(city);
}
