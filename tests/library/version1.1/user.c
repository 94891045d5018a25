// Calls every function that version 1.1.0 added, and prints what it sees. Built against that
// version's header, it must print expected.txt, which 1.1.0 itself printed. It takes a map.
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

static void print_extent(const char *name, citymark_mesh *mesh) {
    need(mesh != NULL);
    double high[3] = {0};
    for (size_t i = 0; i < 3 * mesh->index_count; i++) {
        double at = mesh->origin[i % 3] + mesh->vertices[mesh->indices[i / 3]].position[i % 3];
        high[i % 3] = at > high[i % 3] ? at : high[i % 3];
    }
    printf("%s reaches %.0f,%.0f\n", name, high[0], high[2]);
    citymark_mesh_destroy(mesh);
}

static bool print_building(void *context, const citymark_building *building) {
    printf("%s %s '%s' %d,%d %dx%d, %.0f m, guessed %d\n", (const char *)context, building->id,
           building->name, building->lot.x, building->lot.z, building->lot.width,
           building->lot.depth, building->height, building->guessed);
    return true;
}

static bool print_room(void *context, const citymark_room *room) {
    (void)context;
    printf("room on %d at %d,%d: %d cells from %d,%d, reachable %d\n", room->storey, room->bounds.x,
           room->bounds.z, (int)room->cell_count, room->cells[0][0], room->cells[0][1],
           room->reachable);
    return true;
}

static bool print_first_prop(void *context, const citymark_prop *prop) {
    (void)context;
    citymark_mesh *mesh = citymark_mesh_prop(prop->shape, &error);
    need(mesh && mesh->index_count > 0 && prop->scale[1] > 0);
    printf("%s at %.0f,%.0f\n", prop->kind, prop->foot[0], prop->foot[2]);
    citymark_mesh_destroy(mesh);
    return false;
}

static void turn_a_house(citymark_city *city) {
    citymark_plan *plan = citymark_plan_create(3, 1, 1, &error);
    need(plan && citymark_plan_set_storey(plan, 0, "+w+-+-+\n|. .|.|\n+d+-+-+\n", &error) &&
         citymark_plan_set_look(plan, "villa", "mint", &error) &&
         citymark_plan_set_pose(plan, &(citymark_pose){.angle = -30, .shift = {1, 2}}, &error) &&
         citymark_plan_set_roof_shape(plan, "hipped", &error) &&
         citymark_city_place(city, 5, 5, plan, &error));
    citymark_plan_destroy(plan);
    plan = citymark_city_plan(city, 5, 5, &error);
    need(plan && citymark_plan_visit_rooms(plan, print_room, NULL, &error));
    citymark_pose pose = citymark_plan_pose(plan);
    printf("%s %s %s, turned %g, shifted %g,%g\n", citymark_plan_style(plan),
           citymark_plan_colour(plan), citymark_plan_roof_shape(plan), pose.angle, pose.shift[0],
           pose.shift[1]);
    citymark_plan_destroy(plan);
}

static void use_metro(void) {
    citymark_options options = citymark_layout_options(CITYMARK_LAYOUT_METRO);
    options.width = options.depth = 120;
    citymark_city *city = citymark_city_create(&options, &error);
    need(city != NULL);
    turn_a_house(city);
    citymark_region block = {40, 40, 24, 24};
    need(citymark_city_visit_buildings(city, &block, print_building, "metro", &error) &&
         citymark_city_visit_props(city, &block, print_first_prop, NULL, &error));
    print_extent("ground", citymark_mesh_ground(city, &block, &error));

    // What follows the hit shows whether the library writes beyond it.
    struct {
        citymark_hit hit;
        int guard;
    } found = {.guard = 7};
    need(citymark_city_raycast(city, (double[]){19, 1, 0}, (double[]){0, 0, 2}, 99, &found.hit,
                               &error));
    printf("hit %d: %s after %.2f m, on storey %d, guard %d\n", found.hit.kind, found.hit.id,
           found.hit.distance, found.hit.storey, found.guard);
    citymark_export_options export = {.region = &(citymark_region){0, 0, 10, 10},
                                      .flags = CITYMARK_EXPORT_GROUND | CITYMARK_EXPORT_STOREYS};
    need(citymark_export(city, "level.glb", &export, &error));
    citymark_city_destroy(city);
}

static bool note_progress(void *calls, double share) {
    *(int *)calls += share >= 0 && share <= 1;
    return true;
}

static void use_map(const char *path) {
    int calls = 0;
    citymark_open_options options = {
        .bbox = (double[]){24, 60, 25, 61}, .progress = note_progress, .context = &calls};
    citymark_city *city = citymark_city_open(path, &options, &error);
    double xz[2];
    need(city && citymark_city_project(city, 60.1701, 24.9402, xz));
    printf("%s; progress %d; a place at %.1f,%.1f\n", citymark_city_credit(city), calls > 0, xz[0],
           xz[1]);
    print_extent("way/1", citymark_mesh_id(city, "way/1", NULL, &error));
    need(citymark_city_remove_id(city, "way/2", &error) &&
         citymark_city_visit_buildings(city, NULL, print_building, "map", &error));
    citymark_city_destroy(city);
}

int main(int argc, char **argv) {
    use_metro();
    need(argc > 1);
    use_map(argv[1]);
    return 0;
}
