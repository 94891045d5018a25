// scripts/check-exports has other programs read the files. These tests read them themselves.
#include "base/output.h"
#include "base/scratch.h"
#include "city/edit.h"
#include "io/export.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <stb_image.h>
#include <string.h>

static City *city;
static Error error;
static TextureSet black; // quick to encode

static void open_city(int size) {
    CityOptions options = city_options_default();
    options.width = options.depth = size;
    city = city_create(&options, NULL);
}

static void set_up(void) {
    scratch_enter();
    open_city(500);
}

static void tear_down(void) {
    city_destroy(city);
    scratch_leave();
}

TestSuite(export, .init = set_up, .fini = tear_down);

// One building, of 4 x 9 cells and 9 floors, at 51,2.
static const CellRect ONE_LOT = {51, 2, 1, 1};

static ExportDesc describe(const char *path) {
    return (ExportDesc){.city = city,
                        .path = path,
                        .merge = MERGE_RUNS,
                        .detail = DETAIL_SHELL,
                        .region = &ONE_LOT,
                        .textures = &black};
}

static json_t *read_glb(const char *path) {
    Contents file = read_file(path);
    uint32_t header[5];
    memcpy(header, file.text, sizeof header);
    cr_assert(memcmp(file.text, "glTF", 4) == 0 && header[2] == file.size && header[3] % 4 == 0);
    json_t *root = json_loadb(file.text + sizeof header, header[3], 0, NULL);
    cr_assert(root);
    return root;
}

static json_t *item(json_t *object, const char *array, size_t index) {
    return json_array_get(json_object_get(object, array), index);
}

static double number(json_t *object, const char *array, size_t index) {
    return json_number_value(item(object, array, index));
}

Test(export, a_glb_has_a_named_node_for_each_building_and_the_camera) {
    ExportDesc desc = describe("city.glb");
    desc.camera = (ExportCamera){{0, 10, 0}, {10, 10, 0}, 90};
    ExportTotals totals;
    cr_assert(export_city(&desc, &totals, &error), "%s", error.message);
    json_t *root = read_glb("city.glb");
    cr_expect_eq(totals.buildings, 1);
    cr_expect_str_eq(json_string_value(json_object_get(item(root, "nodes", 0), "name")), "51,2");
    cr_expect_eq(number(item(root, "nodes", 0), "translation", 0), 153);
    uint64_t indices = 0;
    for (size_t i = 3; item(root, "accessors", i); i += 4) {
        indices +=
            (uint64_t)json_integer_value(json_object_get(item(root, "accessors", i), "count"));
    }
    cr_expect_eq(indices, 3 * totals.triangles);
    // A quarter turn clockwise about y takes -z to +x.
    cr_expect_float_eq(number(item(root, "nodes", 1), "rotation", 1), -sqrt(0.5), 1e-6);
    cr_expect_float_eq(number(item(root, "nodes", 1), "rotation", 3), sqrt(0.5), 1e-6);
    json_decref(root);
}

Test(export, an_empty_glb_has_only_its_camera) {
    ExportDesc desc = describe("EMPTY.GLB");
    desc.region = &(CellRect){0, 0, 1, 1};
    cr_assert(export_city(&desc, NULL, &error));
    json_t *root = read_glb("EMPTY.GLB");
    cr_expect_eq(json_array_size(json_object_get(root, "nodes")), 1);
    cr_expect(!json_object_get(root, "meshes") && !json_object_get(root, "buffers"));
    json_decref(root);
}

// The line after each that starts with `key`, in turn.
static const char *next_value(const char *text, const char *key, char value[256]) {
    const char *found = strstr(text, key);
    if (found) {
        found += strlen(key);
        snprintf(value, 256, "%.*s", (int)strcspn(found, "\n"), found);
    }
    return found;
}

Test(export, an_obj_names_materials_and_images_that_exist_whatever_it_is_called) {
    bool takes_quotes = output_check("\"", NULL); // Windows does not
    ExportDesc desc = describe(takes_quotes ? "-город 100%s \"#1\".obj" : "-город 100%s #1.obj");
    ExportTotals totals;
    cr_assert(export_city(&desc, &totals, &error), "%s", error.message);
    const char *obj = read_file(desc.path).text;
    char value[256];
    cr_assert(next_value(obj, "\nmtllib ", value));
    cr_expect(!strpbrk(value, " #") && *value != '-', "%s", value);
    const char *mtl = read_file(value).text;
    for (const char *at = obj; (at = next_value(at, "\nusemtl ", value));) {
        cr_expect(strstr(mtl, value), "%s", value);
    }
    for (const char *at = mtl; (at = next_value(at, "\nmap_Kd ", value));) {
        cr_expect(file_exists(value) && !strpbrk(value, " #") && *value != '-', "%s", value);
    }
    uint64_t faces = 0;
    for (const char *at = obj; *at; at = strchr(at, '\n') + 1) {
        faces += *at == 'f';
    }
    cr_expect_eq(faces, totals.triangles);
    cr_expect(strstr(obj, "\no 51,2\n") && strstr(obj, "\nv 153.00 0.00 "));
}

Test(export, an_obj_s_tints_are_in_its_images_as_blender_ignores_kd) {
    static TextureSet white;
    memset(&white, UINT8_MAX, sizeof white);
    ExportDesc desc = describe("a.obj");
    desc.textures = &white;
    ExportTotals totals;
    cr_assert(export_city(&desc, &totals, &error), "%s", error.message);
    Building building;
    cr_assert(city_building_at(city, ONE_LOT.x, ONE_LOT.z, &building));
    const Colour *colour = &COLOURS[building.look.colour];
    char name[256], expected[512];
    snprintf(name, sizeof name, "a_%s-%s.png", MATERIALS[STYLES[building.look.style].wall].name,
             colour->name);
    const char *mtl = read_file("a.mtl").text;
    snprintf(expected, sizeof expected, "Kd 1 1 1\nKs 0 0 0\nNs 10\nillum 1\nmap_Kd %s\n", name);
    cr_assert(strstr(mtl, expected), "no %s in %s", name, mtl);
    int width, height;
    uint8_t *rgb = stbi_load(name, &width, &height, NULL, 3);
    cr_assert_not_null(rgb);
    cr_expect_arr_eq(rgb + 3 * (width * height - 1), colour->rgb, 3);
    stbi_image_free(rgb);
}

static void read_numbers(const char *text, double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        text = end + (*end == '/');
    }
}

Test(export, an_obj_s_normals_are_square_to_turned_walls_and_pitched_roofs) {
    ExportDesc desc = describe("turned.obj");
    City *turned = (City *)desc.city;
    Building building;
    Entry entry = {0};
    cr_assert(city_building_at(turned, 2, 2, &building) &&
              entry_of_building(&entry, turned, &building));
    entry.x = entry.z = 25;
    entry.angle = 33;
    entry.look.roof_shape = ROOF_HIPPED;
    cr_assert(city_store(turned, &entry, &error), "%s", error.message);
    plan_free(&entry.plan);
    desc.region = &(CellRect){25, 25, 1, 1};
    desc.detail = DETAIL_SHELL;
    cr_assert(export_city(&desc, NULL, &error), "%s", error.message);

    ARRAY(Vec3) points = {0}, normals = {0};
    int sloping = 0;
    for (const char *line = read_file(desc.path).text; *line; line = strchr(line, '\n') + 1) {
        double n[9];
        if (line[0] == 'v' && line[1] != 't') {
            read_numbers(line + 2, n, 3);
            Vec3 read = {n[0], n[1], n[2]};
            cr_assert(line[1] == 'n' ? array_push(&normals, read) : array_push(&points, read));
        } else if (line[0] == 'f') {
            read_numbers(line + 1, n, 9);
            cr_assert(n[0] <= points.count && n[2] <= normals.count && points.items &&
                      normals.items);
            Vec3 corner = points.items[(int)n[0] - 1], normal = normals.items[(int)n[2] - 1];
            Vec3 face = vec3_unit(vec3_cross(vec3_sub(points.items[(int)n[3] - 1], corner),
                                             vec3_sub(points.items[(int)n[6] - 1], corner)));
            cr_assert_gt(vec3_dot(face, normal), 0.999, "%.60s", line);
            sloping += face.y > 0.5 && face.y < 0.99;
        }
    }
    cr_expect_gt(sloping, 3);
    array_free(&points);
    array_free(&normals);
}

static json_t *node_named(json_t *root, const char *name) {
    for (size_t i = 0; item(root, "nodes", i); i++) {
        if (strcmp(json_string_value(json_object_get(item(root, "nodes", i), "name")), name) == 0) {
            return item(root, "nodes", i);
        }
    }
    cr_assert_fail("no node is named %s", name);
    return NULL;
}

static json_t *child(json_t *root, json_t *parent, size_t index) {
    return item(root, "nodes", (size_t)number(parent, "children", index));
}

Test(export, storeys_hang_from_their_building_and_doors_from_their_storeys) {
    Entry entry = {.x = 25, .z = 25};
    cr_assert(plan_reset(&entry.plan, 2, 1, 3));
    for (int storey = 0; storey < 3; storey++) {
        for (int x = 0; x < 2; x++) {
            *plan_at(&entry.plan, storey, 2 * x + 1, 1) = CELL_FLOOR;
            *plan_side(&entry.plan, storey, x, 0, FACING_POS_Z) =
                storey == 1 ? EDGE_WINDOW : EDGE_DOOR;
        }
    }
    cr_assert(city_store(city, &entry, &error), "%s", error.message);
    plan_free(&entry.plan);
    ExportDesc desc = describe("split.glb");
    desc.region = &(CellRect){25, 25, 1, 1};
    desc.split = SPLIT_STOREYS;
    cr_assert(export_city(&desc, NULL, &error), "%s", error.message);
    json_t *root = read_glb("split.glb"), *whole = node_named(root, "25,25");
    cr_expect(child(root, whole, 1) == node_named(root, "25,25_storey_1") &&
              child(root, whole, 3) == node_named(root, "25,25_roof") &&
              !item(whole, "children", 4));
    cr_expect(child(root, child(root, whole, 0), 0) == node_named(root, "25,25_door_0") &&
              !item(child(root, whole, 1), "children", 0));
    json_t *door = child(root, child(root, whole, 2), 1);
    cr_expect(door == node_named(root, "25,25_door_3"));
    cr_expect(fabs(number(door, "translation", 0) - 3.95) < 1e-5 &&
              number(door, "translation", 1) == 6 &&
              fabs(number(door, "translation", 2) - 2.86) < 1e-5);
    json_decref(root);
}

Test(export, lamps_share_a_mesh_and_the_ground_reaches_under_the_buildings) {
    ExportDesc desc = describe("ground.glb");
    desc.ground = true;
    desc.region = &(CellRect){90, 0, 20, 30};
    desc.detail = DETAIL_BOX;
    ExportTotals totals;
    cr_assert(export_city(&desc, &totals, &error), "%s", error.message);
    json_t *root = read_glb("ground.glb");
    cr_expect(totals.lamps >= 8 && totals.trees >= 6);
    cr_expect(json_equal(json_object_get(node_named(root, "lamp_0"), "mesh"),
                         json_object_get(node_named(root, "lamp_7"), "mesh")));
    json_decref(root);

    desc.region = &ONE_LOT;
    cr_assert(export_city(&desc, NULL, &error), "%s", error.message);
    root = read_glb("ground.glb");
    json_t *mesh = item(root, "meshes", 1);
    double depth = 0;
    for (size_t i = 0; item(mesh, "primitives", i); i++) {
        json_t *positions =
            json_object_get(json_object_get(item(mesh, "primitives", i), "attributes"), "POSITION");
        depth = fmax(depth, number(item(root, "accessors", (size_t)json_integer_value(positions)),
                                   "max", 2));
    }
    cr_expect_geq(depth, (9 + 2) * CELL_METRES);
    json_decref(root);
}

Test(export, furniture_shares_meshes_and_needs_rooms) {
    CityOptions options = city_options_for_layout(city_options_default(), LAYOUT_METRO);
    city_destroy(city);
    city = city_create(&options, NULL);
    ExportDesc desc = describe("furnished.glb");
    desc.region = &(CellRect){100, 230, 12, 12};
    desc.furniture = true;
    cr_expect(!export_city(&desc, NULL, &error) && strstr(error.message, "--detail full"));
    desc.detail = DETAIL_FULL;
    ExportTotals totals;
    cr_assert(export_city(&desc, &totals, &error), "%s", error.message);
    json_t *root = read_glb("furnished.glb");
    size_t children = 0;
    for (size_t i = 0; item(root, "nodes", i); i++) {
        json_t *node = item(root, "nodes", i);
        if (strstr(json_string_value(json_object_get(node, "name")), "_furniture_")) {
            children += json_array_size(json_object_get(node, "children"));
        }
    }
    cr_expect(totals.furniture > 100 && children == totals.furniture);
    cr_expect_lt(json_array_size(json_object_get(root, "meshes")), totals.furniture / 2);
    json_decref(root);
}

static bool cancel_halfway(void *context, double share) {
    cr_assert(share > *(double *)context && share <= 1);
    *(double *)context = share;
    return share < 0.6;
}

Test(export, cancelling_keeps_the_earlier_file_and_leaves_no_other) {
    const char *paths[] = {"city.glb", "city.obj"};
    for (int i = 0; i < 2; i++) {
        write_file(paths[i], "earlier");
        double share = 0;
        ExportDesc desc = describe(paths[i]);
        desc.region = &(CellRect){0, 0, 60, 10};
        desc.progress = cancel_halfway;
        desc.context = &share;
        cr_assert_not(export_city(&desc, NULL, &error));
        cr_expect(share >= 0.6 && share < 1 && strstr(error.message, "cancelled"));
        cr_expect_str_eq(read_file(paths[i]).text, "earlier");
        cr_expect_eq(count_files("."), i + 1);
    }
}

Test(export, what_cannot_fit_is_refused_before_any_building_is_meshed) {
    city_destroy(city);
    open_city(MAX_CITY_CELLS);
    const char *paths[] = {"city.glb", "city.obj"};
    for (int i = 0; i < 2; i++) {
        double share = 0;
        ExportDesc desc = {.city = city,
                           .path = paths[i],
                           .detail = DETAIL_FULL,
                           .progress = cancel_halfway,
                           .context = &share};
        cr_assert_not(export_city(&desc, NULL, &error));
        cr_expect(error.status == STATUS_BAD_INPUT && strstr(error.message, "--region") &&
                  strstr(error.message, "--detail"));
        cr_expect(share == 0 && count_files(".") == 0);
    }
}

Test(export, so_is_a_ground_that_cannot_fit) {
    city_destroy(city);
    CityOptions options = city_options_default();
    options.width = options.depth = MAX_CITY_CELLS;
    options.empty = true;
    city = city_create(&options, NULL);
    double share = 0;
    ExportDesc desc = {.city = city,
                       .path = "city.glb",
                       .ground = true,
                       .progress = cancel_halfway,
                       .context = &share};
    cr_assert_not(export_city(&desc, NULL, &error));
    cr_expect(share == 0 && strstr(error.message, "--region") && count_files(".") == 0);
}
