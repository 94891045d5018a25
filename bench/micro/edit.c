// Times an edit to a building of 19 by 19 cells and 19 storeys in the middle of a map, and prints
// a line of JSON for each of three views. Frames with and without an edit take turns.
//
//     edit-bench SIZE EDITS
#include "base/clock.h"
#include "bench/micro/rig.h"

enum { SIDE = 19, HALF_METRES = SIDE * CELL_METRES / 2 };

typedef struct View {
    const char *name;
    Vec3 eye; // from the middle of the building's ground floor
    int cutaway;
} View;

static const View VIEWS[] = {
    {"outside", {-60, 80, -60}, NO_CUTAWAY},
    {"cutaway", {-30, 100, -30}, SIDE - 1},
    {"inside", {1.5, 28.7, 1.5}, NO_CUTAWAY},
};

// A generated building that fills its whole lot on every storey, with its rooms and stairs.
static Entry full_block(int corner) {
    CityOptions options = city_options_default();
    options.lot = options.floors = (Range){SIDE, SIDE};
    Error error;
    City *city = city_create(&options, &error);
    need(city, &error);
    Building building;
    while (!city_building_at(city, options.road, options.road, &building) ||
           building.massing.block_count != 1) {
        city_reseed(city, ++options.seed);
    }
    Entry entry = {corner, corner, .look = building.look};
    need_memory(city_plan(city, &building, &entry.plan));
    city_destroy(city);
    return entry;
}

// Turns a window into wall, or back, and returns the milliseconds until a frame shows it.
static double time_edit(Player *player, Entry *entry, int edit) {
    uint8_t *edge = plan_edge_along_x(&entry->plan, SIDE - 1, edit % SIDE, 0);
    *edge = *edge == EDGE_WINDOW ? EDGE_PLAIN : EDGE_WINDOW;
    Error error;
    double start = clock_ms();
    need(city_store(player->city, entry, &error), &error);
    rig_frame(player);
    return clock_ms() - start;
}

static void time_view(const BenchRig *rig, Workload *workload, const View *view, int edits) {
    int corner = (city_options(workload->city)->width - SIDE) / 2;
    Vec3 middle = {corner * CELL_METRES + HALF_METRES, 0, corner * CELL_METRES + HALF_METRES};
    workload->motion.eye = vec3_add(middle, view->eye);
    workload->motion.target = vec3_add(middle, (Vec3){0, HALF_METRES, 0});
    workload->settings.cutaway = view->cutaway;
    Player player = rig_player(rig, workload);
    Entry entry = full_block(corner);
    time_edit(&player, &entry, 0);

    double *plain = calloc(2 * (size_t)edits, sizeof *plain);
    need_memory(plain);
    double *edited = plain + edits;
    for (int edit = 0; edit < edits; edit++) {
        plain[edit] = rig_frame(&player);
        edited[edit] = time_edit(&player, &entry, edit + 1);
    }
    printf("{\"view\": \"%s\", \"plain_ms\": %.3f, \"edited_ms\": %.3f}\n", view->name,
           median_of(plain, (size_t)edits), median_of(edited, (size_t)edits));
    free(plain);
    plan_free(&entry.plan);
    player_unload(&player);
}

int main(int argc, char **argv) {
    int edits = argc == 3 ? count_argument(argv[2]) : 0;
    if (edits < 1) {
        fputs("usage: edit-bench SIZE EDITS\n", stderr);
        return STATUS_BAD_INPUT;
    }
    Workload workload = rig_workload(city_argument(argv[1]));
    BenchRig rig = rig_open();
    for (size_t i = 0; i < COUNT_OF(VIEWS); i++) {
        time_view(&rig, &workload, &VIEWS[i], edits);
    }
    return 0;
}
