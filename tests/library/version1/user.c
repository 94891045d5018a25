// Calls every function of version 1.0.0, and prints what it sees. Built against that version's
// header and against today's, it must print expected.txt, which 1.0.0 itself printed.
#include <citymark.h>
#include <stdio.h>
#include <stdlib.h>

static citymark_error error;

static void need(bool succeeded) {
    if (!succeeded) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

// Pointers are left out of the sizes, so that the text is the same on every machine.
static void print_layout(void) {
    printf("sizes %zu %zu %zu %zu %zu %zu\n", sizeof(citymark_error), sizeof(citymark_lot),
           sizeof(citymark_region), sizeof(citymark_vertex), sizeof(citymark_part) - sizeof(void *),
           sizeof(citymark_export_options) - 3 * sizeof(void *));
    printf("sizes %zu %zu\n", sizeof(citymark_options) - offsetof(citymark_options, windows),
           sizeof(citymark_mesh_options) / sizeof(uint64_t));
    printf("values %d %d %d %d %d %d %d %d\n", CITYMARK_OUT_OF_MEMORY, CITYMARK_STAIRS,
           CITYMARK_DOOR, CITYMARK_NEG_Z, CITYMARK_MERGE_FULL, CITYMARK_DETAIL_FULL, CITYMARK_EDGES,
           CITYMARK_TEXTURE_SIZE);
}

static bool print_lot(void *context, const citymark_lot *lot) {
    printf("%s %d,%d %dx%dx%d\n", (const char *)context, lot->x, lot->z, lot->width, lot->depth,
           lot->floors);
    return true;
}

static void print_mesh(const char *name, citymark_mesh *mesh) {
    need(mesh != NULL);
    float high[3] = {0};
    for (size_t i = 0; i < mesh->index_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            float at = mesh->vertices[mesh->indices[i]].position[axis];
            high[axis] = at > high[axis] ? at : high[axis];
        }
    }
    printf("%s at %g,%g to %.2f,%.2f,%.2f:", name, mesh->origin[0], mesh->origin[2], high[0],
           high[1], high[2]);
    for (const citymark_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        printf(" %s %u #%02x%02x%02x", part->material, part->index_count / 3, part->tint[0],
               part->tint[1], part->tint[2]);
    }
    putchar('\n');
    citymark_mesh_destroy(mesh);
}

static void build_house(citymark_city *city) {
    citymark_plan *plan = citymark_plan_create(2, 1, 1, &error);
    need(plan && citymark_plan_set_storey(plan, 0, "+w+-+\n|. .|\n+d+-+\n", &error) &&
         citymark_plan_set_cell(plan, 0, 1, 0, CITYMARK_FLOOR, &error) &&
         citymark_plan_set_edge(plan, 0, 1, 0, CITYMARK_POS_X, CITYMARK_WINDOW, &error) &&
         citymark_plan_set_look(plan, "plaster", "sage", &error) &&
         citymark_city_place(city, 2, 2, plan, &error));
    printf("refused %d", !citymark_city_place(city, 3, 2, plan, &error));
    printf(" with %d\n", error.status);
    citymark_plan_destroy(plan);
}

static bool note_progress(void *last, double share) {
    *(double *)last = share;
    return true;
}

static void use_city(citymark_city *city) {
    citymark_options options = citymark_city_options(city);
    printf("options %dx%d %u %d %d %d %d:%d %g %d\n", options.width, options.depth, options.seed,
           options.district, options.avenue, options.road, options.rooms.min, options.rooms.max,
           options.windows, options.empty);
    need(citymark_city_visit(city, &(citymark_region){0, 0, 30, 30}, print_lot, "lot", &error));
    citymark_lot lot;
    need(citymark_city_find(city, 3, 2, &lot));
    citymark_plan *plan = citymark_city_plan(city, lot.x, lot.z, &error);
    need(plan != NULL);
    lot = citymark_plan_lot(plan);
    print_lot("plan", &lot);
    printf("cell %d edge %d\n", citymark_plan_cell(plan, 0, 1, 0),
           citymark_plan_edge(plan, 0, 0, 0, CITYMARK_POS_Z));
    citymark_plan_destroy(plan);
    citymark_mesh_options how = {.merge = CITYMARK_MERGE_RUNS, .detail = CITYMARK_DETAIL_FULL};
    print_mesh("house", citymark_mesh_building(city, 2, 2, &how, &error));
    double share = 0;
    citymark_export_options export = {
        .detail = CITYMARK_DETAIL_BOX, .progress = note_progress, .context = &share};
    need(citymark_export(city, "city.glb", &export, &error) &&
         citymark_city_remove(city, 2, 2, &error));
    printf("exported %g, found %d\n", share, citymark_city_find(city, 2, 2, &lot));
}

int main(void) {
    printf("major version %c\n", citymark_version()[0]);
    print_layout();
    citymark_options options = citymark_default_options();
    options.width = options.depth = 50;
    citymark_city *city = citymark_city_create(&options, &error);
    need(city != NULL);
    build_house(city);
    need(citymark_city_save(city, "city.json", &error));
    citymark_city_destroy(city);
    city = citymark_city_load("city.json", &error);
    need(city != NULL);
    use_city(city);
    citymark_city_destroy(city);

    citymark_segment wall = {.length = 6,
                             .height = 4,
                             .thickness = 0.5,
                             .kind = CITYMARK_WINDOW,
                             .opening = {1, 2},
                             .material = "stone"};
    static const citymark_edge KINDS[] = {CITYMARK_PLAIN, CITYMARK_PLAIN, CITYMARK_DOOR};
    print_mesh("segment", citymark_mesh_segment(&wall, &error));
    print_mesh("wall", citymark_mesh_wall(&wall, KINDS, 3, CITYMARK_MERGE_RUNS, &error));
    static uint8_t rgb[CITYMARK_TEXTURE_SIZE * CITYMARK_TEXTURE_SIZE * 3];
    need(citymark_texture("grass", rgb, &error));
    printf("grass is green %d\n", rgb[sizeof rgb - 2] > rgb[sizeof rgb - 1]);
    return 0;
}
