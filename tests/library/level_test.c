// The ground, rooms, rays and looks, as the library's users see them.
#include "base/scratch.h"
#include "camera/sample_town.h"

#include <citymark.h>
#include <limits.h>
#include <math.h>
#include <string.h>

static citymark_city *city;
static citymark_error error;

// A house of two rooms and a closed attic, on cells 5,5 to 7,5 of an empty city.
static void set_up(void) {
    scratch_enter();
    citymark_options options = citymark_default_options();
    options.width = options.depth = 200;
    options.empty = true;
    city = citymark_city_create(&options, &error);
    citymark_plan *plan = citymark_plan_create(3, 1, 2, &error);
    cr_assert(citymark_plan_set_storey(plan, 0, "+w+-+-+\n|. .d.|\n+d+-+-+\n", &error) &&
              citymark_plan_set_storey(plan, 1, "+-+\n|.|\n+-+\n", &error) &&
              citymark_plan_set_look(plan, "Villa", "mint", &error) &&
              citymark_city_place(city, 5, 5, plan, &error));
    citymark_plan_destroy(plan);
}

static void tear_down(void) {
    citymark_city_destroy(city);
    scratch_leave();
}

TestSuite(library_level, .init = set_up, .fini = tear_down);

static bool describe_room(void *text, const citymark_room *room) {
    const int *last = room->cells[room->cell_count - 1];
    sprintf((char *)text + strlen(text), "%d: %d+%d, %d to %d,%d %s; ", room->storey,
            room->bounds.x, room->bounds.width, (int)room->cell_count, last[0], last[1],
            room->reachable ? "open" : "shut");
    return true;
}

Test(library_level, a_plan_tells_its_rooms_and_its_look) {
    citymark_plan *plan = citymark_city_plan(city, 5, 5, &error);
    char rooms[256] = "";
    cr_assert(citymark_plan_visit_rooms(plan, describe_room, rooms, &error));
    cr_expect_str_eq(rooms,
                     "0: 0+2, 2 to 1,0 open; 0: 2+1, 1 to 2,0 open; 1: 0+1, 1 to 0,0 shut; ");
    cr_expect_str_eq(citymark_plan_style(plan), "villa");
    cr_expect_str_eq(citymark_plan_colour(plan), "mint");
    citymark_plan_destroy(plan);
}

static bool keep_first_bed(void *bed, const citymark_furniture *piece) {
    *(citymark_furniture *)bed = *piece;
    return strcmp(piece->kind, "bed") != 0;
}

static bool keep_house(void *id, const citymark_building *building) {
    snprintf(id, 32, "%s", building->id);
    return building->lot.floors != 2 || building->lot.width * building->lot.depth < 12;
}

Test(library_level, a_metros_furniture_is_listed_and_meshed) {
    citymark_furniture bed = {0};
    cr_expect(citymark_city_visit_furniture(city, "5,5", keep_first_bed, &bed, &error) &&
              !bed.kind);
    cr_expect_not(citymark_city_visit_furniture(city, "9,9", keep_first_bed, &bed, &error));

    citymark_options options = citymark_layout_options(CITYMARK_LAYOUT_METRO);
    citymark_city *metro = citymark_city_create(&options, &error);
    char id[32];
    cr_assert(citymark_city_visit_buildings(metro, NULL, keep_house, id, &error) &&
              citymark_city_visit_furniture(metro, id, keep_first_bed, &bed, &error));
    cr_assert(bed.kind && strcmp(bed.kind, "bed") == 0 && bed.solid);
    cr_expect_str_eq(bed.room, "bedroom");
    cr_expect_float_eq(bed.origin[1], 3.0 * bed.storey, 1e-9);
    citymark_hit hit;
    const double over[] = {bed.origin[0], 50, bed.origin[2]};
    cr_assert(citymark_city_raycast(metro, over, (double[]){0, -1, 0}, 99, &hit, &error));
    cr_expect_str_eq(hit.id, id);

    citymark_mesh *mesh = citymark_mesh_furniture(bed.shape, bed.tint, &error);
    cr_assert(mesh && mesh->index_count > 100);
    bool tinted = false;
    for (size_t i = 0; i < mesh->part_count; i++) {
        tinted |= memcmp(mesh->parts[i].tint, bed.tint, sizeof bed.tint) == 0;
    }
    cr_expect(tinted);
    cr_expect_null(citymark_mesh_furniture(-1, bed.tint, &error));
    citymark_mesh_destroy(mesh);
    citymark_city_destroy(metro);
}

static citymark_hit cast(double y, double dx, double dy, double reach) {
    citymark_hit hit;
    cr_assert(citymark_city_raycast(city, (double[]){1, y, 16}, (double[]){dx, dy, 0}, reach, &hit,
                                    &error));
    return hit;
}

Test(library_level, a_ray_meets_a_building_the_ground_or_nothing) {
    const double lengths[] = {1, 1e-320, 1e308};
    for (int i = 0; i < 3; i++) {
        citymark_hit hit = cast(4, lengths[i], 0, INFINITY);
        cr_expect(hit.kind == CITYMARK_HIT_BUILDING && hit.distance == 14 && hit.point[0] == 15 &&
                  hit.storey == 1 && hit.lot.width == 3 && strcmp(hit.id, "5,5") == 0);
    }
    cr_expect(cast(4, 3, -4, 99).kind == CITYMARK_HIT_GROUND && cast(4, 3, -4, 99).distance == 5);
    cr_expect_eq(cast(4, 1, 0, 13).kind, CITYMARK_HIT_NOTHING);
    cr_expect_eq(cast(40, 1, 0, INFINITY).kind, CITYMARK_HIT_NOTHING);
}

Test(library_level, a_ray_that_is_none_is_refused) {
    const double good[] = {1, 1, 1}, zero[] = {0, 0, 0}, odd[] = {NAN, 1, 1},
                 huge[] = {1, INFINITY, 1};
    const double *bad[][2] = {{good, zero}, {good, odd}, {good, huge}, {odd, good}, {huge, good}};
    citymark_hit hit;
    for (int i = 0; i < 5; i++) {
        cr_expect(!citymark_city_raycast(city, bad[i][0], bad[i][1], 1, &hit, &error) &&
                  strstr(error.message, i < 3 ? "direction" : "origin"));
    }
    cr_expect(!citymark_city_raycast(city, good, good, NAN, &hit, &error) &&
              strstr(error.message, "reach"));
}

// Seen from above, of one material or with NULL of all.
static double ground_area(citymark_region region, const char *material) {
    citymark_mesh *mesh = citymark_mesh_ground(city, &region, &error);
    cr_assert(mesh, "%s", error.message);
    double area = 0;
    for (size_t part = 0; part < mesh->part_count; part++) {
        const uint32_t *index = mesh->indices + mesh->parts[part].first_index;
        bool counts = !material || strcmp(material, mesh->parts[part].material) == 0;
        for (uint32_t i = 0; counts && i < mesh->parts[part].index_count; i += 3) {
            const float *a = mesh->vertices[index[i]].position,
                        *b = mesh->vertices[index[i + 1]].position,
                        *c = mesh->vertices[index[i + 2]].position;
            area +=
                ((double)(b[2] - a[2]) * (c[0] - a[0]) - (double)(b[0] - a[0]) * (c[2] - a[2])) / 2;
            cr_assert(mesh->origin[0] + a[0] > 3.0 * region.x - 0.02 &&
                      mesh->origin[0] + a[0] < 3.0 * region.x + 3.0 * region.width + 0.02);
        }
    }
    citymark_mesh_destroy(mesh);
    return area;
}

Test(library_level, the_ground_covers_its_region_once) {
    cr_expect(fabs(ground_area((citymark_region){-10, 0, 160, 140}, NULL) - 160 * 140 * 9) < 1);
    cr_expect_gt(ground_area((citymark_region){90, 90, 30, 30}, "marking"), 50);
    cr_expect_eq(ground_area((citymark_region){INT_MAX, INT_MIN, INT_MAX, INT_MIN}, NULL), 0);
    cr_expect_eq(ground_area((citymark_region){5, 5, -1, 9}, NULL), 0);
    citymark_city *large = citymark_city_create(
        &(citymark_options){5000, 5000, 1, 100, 4, 2, {1, 9}, {1, 9}, {1, 9}, .windows = 1},
        &error);
    cr_expect(large && !citymark_mesh_ground(large, NULL, &error) && strstr(error.message, "1024"));
    citymark_city_destroy(large);
}

Test(library_level, so_does_a_map_s_and_a_ray_gives_its_ids) {
    citymark_city_destroy(city);
    write_sample_town("town.osm", true);
    if (!(city = citymark_city_load("town.osm", &error))) {
        cr_assert(strstr(error.message, "built without maps"));
        cr_skip_test("built without maps");
    }
    citymark_region region = {180, 180, 130, 130}; // round the crossing
    cr_expect(fabs(ground_area(region, NULL) - 130 * 130 * 9) < 5, "%g", ground_area(region, NULL));
    cr_expect(ground_area(region, "asphalt") > 1000 && ground_area(region, "paving") > 1000);
    double xz[2];
    citymark_hit hit;
    cr_assert(citymark_city_project(city, 40 / TOWN_DEGREE, 290 / TOWN_DEGREE, xz) &&
              citymark_city_raycast(city, (double[]){xz[0], 500, xz[1]}, (double[]){0, -1, 0}, 999,
                                    &hit, &error));
    cr_expect(strcmp(hit.id, "way/1") == 0 && fabs(hit.point[1] - 30) < 1);
}

static bool count_prop(void *counts, const citymark_prop *prop) {
    citymark_mesh *mesh = citymark_mesh_prop(prop->shape, &error);
    cr_assert(mesh && mesh->index_count > 0 && prop->scale[1] > 0);
    cr_expect(prop->foot[0] >= 270 && prop->foot[0] < 420 && prop->foot[2] >= 60 &&
              prop->foot[2] < 150);
    citymark_mesh_destroy(mesh);
    ((int *)counts)[strcmp(prop->kind, "lamp") == 0]++;
    return true;
}

Test(library_level, props_stand_in_their_region_and_have_meshes) {
    int counts[2] = {0};
    cr_assert(citymark_city_visit_props(city, &(citymark_region){90, 20, 50, 30}, count_prop,
                                        counts, &error));
    cr_expect(counts[0] >= 8 && counts[1] == 8, "%d trees, %d lamps", counts[0], counts[1]);
    cr_expect(!citymark_mesh_prop(-1, &error) && !citymark_mesh_prop(INT_MAX, NULL));
}

Test(library_level, flags_make_an_export_a_level) {
    citymark_export_options options = {CITYMARK_MERGE_RUNS, CITYMARK_DETAIL_FULL,
                                       &(citymark_region){0, 0, 9, 9},
                                       .flags = CITYMARK_EXPORT_GROUND | CITYMARK_EXPORT_STOREYS};
    cr_assert(citymark_export(city, "a.obj", &options, &error), "%s", error.message);
    const char *obj = read_file("a.obj").text;
    cr_expect(strstr(obj, "\no 5,5_storey_1\n") && strstr(obj, "\no 5,5_roof\n") &&
              strstr(obj, "\no 5,5_door_0\n") && strstr(obj, "\no ground_0,0\n"));
    cr_expect(strstr(read_file("a.mtl").text, "\nmap_d a_glass.png\n"));
    options.flags = 8;
    cr_expect(!citymark_export(city, "a.obj", &options, &error) && strstr(error.message, "flags"));
}
