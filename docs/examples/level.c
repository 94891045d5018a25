// Gathers what a game needs of one corner of a metro: its ground, its trees, and a room to start
// in.
#include <citymark.h>
#include <stdio.h>

static bool count_prop(void *count, const citymark_prop *prop) {
    (void)prop; // an engine would draw citymark_mesh_prop(prop->shape) at prop->foot
    ++*(int *)count;
    return true;
}

static bool print_room(void *context, const citymark_room *room) {
    (void)context;
    printf("start on storey %d, in a room of %zu cells\n", room->storey, room->cell_count);
    return false;
}

int main(void) {
    citymark_options options = citymark_layout_options(CITYMARK_LAYOUT_METRO);
    citymark_region corner = {200, 180, 64, 64};
    citymark_error error = {0};
    citymark_city *city = citymark_city_create(&options, &error);
    citymark_mesh *ground = city ? citymark_mesh_ground(city, &corner, &error) : NULL;

    int props = 0;
    citymark_hit hit;
    const double eye[3] = {600, 5, 540}, gaze[3] = {1, 0, 1};
    bool found = ground && citymark_city_visit_props(city, &corner, count_prop, &props, &error) &&
                 citymark_city_raycast(city, eye, gaze, 500, &hit, &error) &&
                 hit.kind == CITYMARK_HIT_BUILDING;
    citymark_plan *plan = found ? citymark_city_plan(city, hit.lot.x, hit.lot.z, &error) : NULL;
    if (plan) {
        printf("%zu triangles of ground, %d trees and lamps\n", ground->index_count / 3, props);
        printf("%s is %.0f m away: %s, %s\n", hit.id, hit.distance, citymark_plan_style(plan),
               citymark_plan_colour(plan));
        citymark_plan_visit_rooms(plan, print_room, NULL, &error);
    }
    citymark_plan_destroy(plan);
    citymark_mesh_destroy(ground);
    citymark_city_destroy(city);
    fputs(error.message, stderr);
    return error.status != CITYMARK_OK;
}
