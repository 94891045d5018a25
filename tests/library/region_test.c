// A region's buildings as one mesh, and freeing the tiles that making it has cached.
#include "base/scratch.h"

#include <citymark.h>
#include <criterion/criterion.h>
#include <limits.h>
#include <math.h>
#include <string.h>

static citymark_city *city;
static citymark_error error;
static const citymark_mesh_options BOXES = {.detail = CITYMARK_DETAIL_BOX};

static void set_up(void) {
    citymark_options options = citymark_layout_options(CITYMARK_LAYOUT_METRO);
    options.width = options.depth = 1100;
    options.hills = 40;
    city = citymark_city_create(&options, &error);
    cr_assert(city, "%s", error.message);
}

static void tear_down(void) {
    citymark_city_destroy(city);
}

TestSuite(library_region, .init = set_up, .fini = tear_down);

// Over all corners of all triangles: their places in the world, weighed by their paint.
typedef struct MeshSum {
    size_t corners;
    double places[3];
} MeshSum;

static void add_mesh(MeshSum *sum, citymark_mesh *mesh) {
    cr_assert(mesh, "%s", error.message);
    for (size_t i = 0; i < mesh->part_count; i++) {
        const citymark_part *part = &mesh->parts[i];
        double weight = (double)strlen(part->material) + part->tint[1] / 255.0;
        for (uint32_t j = 0; j < part->index_count; j++, sum->corners++) {
            const float *at = mesh->vertices[mesh->indices[part->first_index + j]].position;
            for (int axis = 0; axis < 3; axis++) {
                sum->places[axis] += weight * (mesh->origin[axis] + at[axis]);
            }
        }
    }
    citymark_mesh_destroy(mesh);
}

static bool add_building(void *sum, const citymark_lot *lot) {
    add_mesh(sum, citymark_mesh_building(city, lot->x, lot->z, &BOXES, &error));
    return true;
}

static MeshSum sum_of(citymark_region region) {
    MeshSum sum = {0};
    add_mesh(&sum, citymark_mesh_region(city, &region, &BOXES, &error));
    return sum;
}

static const citymark_region FOUR_TILES = {480, 470, 70, 90};

Test(library_region, it_has_the_triangles_of_its_buildings_and_no_others) {
    citymark_plan *hut = citymark_plan_create(1, 1, 1, &error);
    cr_assert(citymark_plan_set_storey(hut, 0, "+w+\n|.|\n+d+\n", &error) &&
              citymark_city_place(city, 500, 500, hut, &error));
    citymark_plan_destroy(hut);
    MeshSum whole = sum_of(FOUR_TILES), each = {0};
    cr_assert(citymark_city_visit(city, &FOUR_TILES, add_building, &each, &error));
    cr_assert(whole.corners > 1000 && whole.corners == each.corners);
    for (int axis = 0; axis < 3; axis++) {
        cr_expect_lt(fabs(whole.places[axis] / each.places[axis] - 1), 1e-7);
    }
}

Test(library_region, each_paint_is_one_part_with_vertices_of_its_own) {
    citymark_mesh *mesh = citymark_mesh_region(city, &FOUR_TILES, &BOXES, &error);
    const citymark_part **owners = calloc(mesh->vertex_count, sizeof(void *));
    uint32_t next = 0;
    for (const citymark_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        for (const citymark_part *before = mesh->parts; before < part; before++) {
            cr_assert(strcmp(before->material, part->material) != 0 ||
                      (strcmp(part[-1].material, part->material) == 0 &&
                       memcmp(before->tint, part->tint, 3) != 0));
        }
        cr_assert_eq(part->first_index, next);
        bool alone = true;
        for (; next < part->first_index + part->index_count; next++) {
            const citymark_part **owner = &owners[mesh->indices[next]];
            alone &= !*owner || *owner == part;
            *owner = part;
        }
        cr_assert(alone);
    }
    cr_expect_eq(next, mesh->index_count);
    free((void *)owners);
    citymark_mesh_destroy(mesh);
}

Test(library_region, any_numbers_give_a_mesh_or_a_reason) {
    cr_expect_eq(sum_of((citymark_region){INT_MIN, 0, -1, 9}).corners, 0);
    cr_expect_eq(sum_of((citymark_region){INT_MAX, INT_MAX, INT_MAX, INT_MAX}).corners, 0);
    cr_expect_eq(sum_of((citymark_region){-2000, 500, 2300, 30}).corners,
                 sum_of((citymark_region){0, 500, 300, 30}).corners);
    cr_expect_null(citymark_mesh_region(city, NULL, NULL, &error));
    cr_expect(error.status == CITYMARK_BAD_INPUT && strstr(error.message, "1024"));
}

Test(library_region, trimming_frees_tiles_and_changes_nothing) {
    MeshSum before = sum_of(FOUR_TILES);
    size_t held = citymark_city_trim(city, SIZE_MAX);
    cr_assert_gt(held, 10000);
    size_t left = citymark_city_trim(city, held / 2);
    cr_expect(left > 0 && left <= held / 2);
    cr_expect_eq(citymark_city_trim(city, 0), 0);
    MeshSum after = sum_of(FOUR_TILES);
    cr_expect(after.corners == before.corners && after.places[0] == before.places[0]);
    cr_expect_eq(citymark_city_trim(city, SIZE_MAX), held);
}
