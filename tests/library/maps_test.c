// Real maps, as the library's users see them.
#include "base/scratch.h"
#include "camera/sample_town.h"

#include <citymark.h>
#include <math.h>
#include <string.h>

TestSuite(library_maps, .init = scratch_enter, .fini = scratch_leave);

static citymark_error error;

static citymark_city *open_town(const citymark_open_options *options) {
    write_sample_town("town.osm", true);
    citymark_city *city = citymark_city_open("town.osm", options, &error);
    if (!city && strstr(error.message, "built without maps")) {
        cr_skip_test("built without maps");
    }
    cr_assert(city, "%s", error.message);
    return city;
}

typedef struct Inventory {
    citymark_city *city;
    int count;
    double tower_height;
} Inventory;

static bool note_building(void *context, const citymark_building *building) {
    Inventory *inventory = context;
    citymark_mesh *mesh = citymark_mesh_id(inventory->city, building->id, NULL, &error);
    cr_assert(mesh && mesh->index_count > 0, "%s", error.message);
    citymark_mesh_destroy(mesh);
    if (strcmp(building->id, "way/1") == 0) {
        cr_expect_str_eq(building->name, "The \"Tower\"");
        inventory->tower_height = building->height;
    }
    inventory->count++;
    return true;
}

static Inventory take_inventory(citymark_city *city) {
    Inventory inventory = {city, 0, 0};
    cr_assert(citymark_city_visit_buildings(city, NULL, note_building, &inventory, &error));
    return inventory;
}

Test(library_maps, a_building_is_visited_once_and_meshed_with_all_its_parts) {
    citymark_city *city = open_town(NULL);
    Inventory inventory = take_inventory(city);
    cr_expect(inventory.count == TOWN_BUILDINGS && inventory.tower_height == 150);
    double west[2], east[2];
    cr_assert(citymark_city_project(city, 40 / TOWN_DEGREE, 260 / TOWN_DEGREE, west) &&
              citymark_city_project(city, 40 / TOWN_DEGREE, 300 / TOWN_DEGREE, east));
    citymark_mesh *mesh = citymark_mesh_id(city, "way/1", NULL, &error);
    cr_assert(mesh, "%s", error.message);
    double least = INFINITY, most = -INFINITY;
    const citymark_part *last = &mesh->parts[mesh->part_count - 1];
    for (size_t i = 0; i < last->first_index + last->index_count; i++) {
        double x = mesh->origin[0] + mesh->vertices[mesh->indices[i]].position[0];
        least = fmin(least, x);
        most = fmax(most, x);
    }
    cr_expect(fabs(least - west[0]) < 0.3 && fabs(most - east[0]) < 0.3, "%g to %g", least, most);
    citymark_mesh_destroy(mesh);

    int x = (int)(east[0] - 5) / 3, z = (int)east[1] / 3;
    cr_expect(!citymark_city_plan(city, x, z, &error) && strstr(error.message, "no plan"));
    cr_assert(citymark_city_remove(city, x, z, &error));
    cr_expect(!citymark_mesh_id(city, "way/1", NULL, &error) && strstr(error.message, "'way/1'"));
    cr_expect_eq(take_inventory(city).count, TOWN_BUILDINGS - 1);
    citymark_city_destroy(city);
}

static void note_warning(void *count, const char *message) {
    *(int *)count += strstr(message, "town.osm") != NULL;
}

Test(library_maps, a_box_chooses_a_part_and_a_missing_map_is_told_of) {
    citymark_city *city = open_town(&(citymark_open_options){.bbox = (double[]){-1, -1, 0, 0}});
    cr_expect_eq(take_inventory(city).count, 4 * 4);
    cr_assert(citymark_city_save(city, "mine.json", &error) && remove("town.osm") == 0);
    citymark_city_destroy(city);
    int warnings = 0;
    city = citymark_city_open(
        "mine.json", &(citymark_open_options){.warn = note_warning, .context = &warnings}, &error);
    cr_expect(city && warnings == 1);
    citymark_city_destroy(city);
}

Test(library_maps, exports_carry_ids_names_and_the_credit) {
    citymark_city *city = open_town(NULL);
    citymark_export_options boxes = {.detail = CITYMARK_DETAIL_BOX};
    cr_assert(citymark_export(city, "a.glb", &boxes, &error) &&
              citymark_export(city, "a.obj", &boxes, &error));
    cr_expect_str_eq(citymark_city_credit(city), "© OpenStreetMap contributors");
    const char *json = read_file("a.glb").text + 20, *obj = read_file("a.obj").text;
    cr_expect(strstr(json, "\"copyright\":\"© OpenStreetMap contributors\"") &&
              strstr(json, "\"name\":\"way/1\",\"extras\":{\"name\":\"The \\u0022Tower\\u0022\"}"));
    cr_expect(strstr(obj, "# © OpenStreetMap contributors\n") && strstr(obj, "\no way/163\n"));
    citymark_city_destroy(city);
}

Test(library_maps, a_generated_building_s_id_is_its_corner) {
    citymark_options options = citymark_default_options();
    options.width = options.depth = 30;
    citymark_city *city = citymark_city_create(&options, &error);
    cr_expect(take_inventory(city).count == 3 && !citymark_city_credit(city));
    cr_expect(!citymark_city_remove_id(city, "3,3", &error) &&
              citymark_city_remove_id(city, "2,2", &error));
    cr_expect_eq(take_inventory(city).count, 2);
    citymark_city_destroy(city);
}
