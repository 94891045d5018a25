#include "camera/walker.h"

#include "base/numbers.h"
#include "building/stairs.h"
#include "city/edit.h"
#include "city/helpers.h"
#include "layout/metro/shape.h"

#include <criterion/criterion.h>

static const double TICK = 1.0 / 30;

typedef struct Place {
    int storey, x, z; // within the plan
} Place;

typedef struct Visit {
    City *city;
    Entry entry;
    Walker walker;
} Visit;

// Steers straight at a point, as a player holding W would. False if something is in the way.
static bool walk_to(Visit *visit, double x, double z) {
    Walker *walker = &visit->walker;
    for (int tick = 0; tick < 200; tick++) {
        double dx = x - walker->feet.x, dz = z - walker->feet.z, left = hypot(dx, dz);
        if (left < 0.03) {
            return true;
        }
        Steering steering = {.ahead = min_real(left / 0.1, 1)};
        cr_assert(walker_advance(walker, visit->city, (Heading){atan2(dx, dz), 0}, steering, TICK));
    }
    return false;
}

// `in` and `across` are as in stairs.h, in metres.
static bool walk_in_stairwell(Visit *visit, Place at, double in, double across) {
    Facing side = stairs_landing_side(&visit->entry.plan, at.storey, at.x, at.z);
    double out_x = facing_step_x(side), out_z = facing_step_z(side);
    return walk_to(visit,
                   (visit->entry.x + at.x + 0.5) * 3 + out_x * (1.5 - in) + out_z * (across - 1.5),
                   (visit->entry.z + at.z + 0.5) * 3 + out_z * (1.5 - in) - out_x * (across - 1.5));
}

static bool walk_into(Visit *visit, Place at) {
    if (in_stairwell(&visit->entry.plan, at.storey, at.x, at.z)) {
        return walk_in_stairwell(visit, at, 0.6, 1.5);
    }
    return walk_to(visit, (visit->entry.x + at.x + 0.5) * 3, (visit->entry.z + at.z + 0.5) * 3);
}

static bool climb(Visit *visit, Place at) {
    static const double TURNS[][2] = {{0.6, 2.2}, {2.45, 2.2}, {2.45, 0.8}, {0.6, 0.8}, {0.6, 1.5}};
    for (size_t i = 0; i < COUNT_OF(TURNS); i++) {
        if (!walk_in_stairwell(visit, at, TURNS[i][0], TURNS[i][1])) {
            return false;
        }
    }
    return true;
}

// A stairwell is entered and left by its landing.
static bool opens(const Plan *plan, Place at, Facing side) {
    Edge edge = *plan_side(plan, at.storey, at.x, at.z, side);
    return (edge == EDGE_NONE || edge == EDGE_DOOR) &&
           (!in_stairwell(plan, at.storey, at.x, at.z) ||
            stairs_landing_side(plan, at.storey, at.x, at.z) == side);
}

static Place beside(Place at, Facing side) {
    return (Place){at.storey + (side == FACING_UP), at.x + facing_step_x(side),
                   at.z + facing_step_z(side)};
}

static bool leads_on(const Plan *plan, Place at, Facing side) {
    Place next = beside(at, side);
    if (side == FACING_UP) {
        return plan_cell(plan, at.storey, at.x, at.z) == CELL_STAIRS;
    }
    return plan_cell(plan, next.storey, next.x, next.z) && opens(plan, at, side) &&
           opens(plan, next, side ^ 1);
}

typedef struct Node {
    Place at;
    int parent;
} Node;

static bool follow(Visit *visit, const Node *nodes, int index) {
    Node node = nodes[index];
    if (node.parent < 0) {
        return walk_into(visit, node.at);
    }
    Place from = nodes[node.parent].at;
    return follow(visit, nodes, node.parent) &&
           (from.storey == node.at.storey ? walk_into(visit, node.at) : climb(visit, from));
}

// Searches the plan for the top-floor cell that is farthest from the entrance, and walks there.
static bool walk_to_the_top(Visit *visit, Place entrance) {
    const Plan *plan = &visit->entry.plan;
    size_t cells = (size_t)plan->floors * (size_t)plan->depth * (size_t)plan->width;
    Node *nodes = malloc((cells + 1) * sizeof *nodes);
    bool *seen = calloc(cells, sizeof *seen);
    cr_assert(nodes && seen);
    int count = 0, goal = -1;
    nodes[count++] = (Node){entrance, -1};
    for (int i = 0; i < count; i++) {
        goal = nodes[i].at.storey == plan->floors - 1 ? i : goal;
        for (Facing side = FACING_POS_X; side <= FACING_UP; side++) {
            Place next = beside(nodes[i].at, side);
            int cell = (next.storey * plan->depth + next.z) * plan->width + next.x;
            if (leads_on(plan, nodes[i].at, side) && !seen[cell]) {
                seen[cell] = true;
                nodes[count++] = (Node){next, i};
            }
        }
    }
    bool arrived = goal >= 0 && follow(visit, nodes, goal);
    free(nodes);
    free(seen);
    return arrived;
}

static City *city_of_lots(Range lot, bool empty) {
    CityOptions options = city_options_default();
    options.lot = lot;
    options.empty = empty;
    return city_create(&options, NULL);
}

static void leave(Visit *visit) {
    walker_free(&visit->walker);
    plan_free(&visit->entry.plan);
    city_destroy(visit->city);
}

static void visit_buildings_of(City *city, int step, int count) {
    Visit visit = {.city = city};
    const Tile *tile = city_tile(visit.city, 1, 1);
    cr_assert_gt(tile->count, step * (count - 1));
    BuildingList chosen = {0};
    for (int i = 0; i < count; i++) {
        cr_assert(array_push(&chosen, tile->buildings[(ptrdiff_t)i * step]));
    }
    for (const Building *building = chosen.items; count-- > 0; building++) {
        const Massing *massing = &building->massing;
        Place entrance = {0, massing->entrance_x, massing->entrance_z};
        Place road = beside(entrance, massing->entrance_facing);
        Vec3 start = {(building->lot.x + road.x + 0.5) * 3, 0,
                      (building->lot.z + road.z + 0.5) * 3};
        cr_assert(entry_of_building(&visit.entry, visit.city, building));
        visit.entry.look.furnished = false; // as the way leads through the cells' middles
        cr_assert(!building->look.furnished || city_store(city, &visit.entry, NULL));
        cr_assert(walker_place(&visit.walker, visit.city, start));
        bool arrived = walk_to_the_top(&visit, entrance);
        Vec3 feet = visit.walker.feet;
        cr_assert(arrived, "building %d,%d: stuck at %g,%g,%g", building->lot.x, building->lot.z,
                  feet.x, feet.y, feet.z);
        cr_assert_float_eq(feet.y, (building->lot.floors - 1) * 3, 1e-9);
    }
    array_free(&chosen);
    leave(&visit);
}

Test(walker, goes_from_the_road_to_a_top_floor_room_in_100_buildings) {
    visit_buildings_of(city_of_lots((Range){1, 19}, false), 1, 70);
    visit_buildings_of(city_of_lots((Range){1, 3}, false), 1, 30);
}

// One room of three cells from 10,10, with a door, a window and a plain wall on its +z side.
static Visit visit_hut(void) {
    Visit visit = {.city = city_of_lots((Range){1, 19}, true)};
    cr_assert(edit_room(&visit.entry, 0, (CellRect){10, 10, 3, 1}, NULL) &&
              edit_walls(&visit.entry, 0, (WallRun){10, 11, 1, false}, EDGE_DOOR, NULL) &&
              edit_walls(&visit.entry, 0, (WallRun){11, 11, 1, false}, EDGE_WINDOW, NULL) &&
              city_store(visit.city, &visit.entry, NULL));
    return visit;
}

static double run_north(Visit *visit, double x) {
    cr_assert(walker_place(&visit->walker, visit->city, (Vec3){x, 0, 40}));
    Steering run = {.ahead = 1, .fast = true};
    cr_assert(walker_advance(&visit->walker, visit->city, (Heading){PI, 0}, run, 5));
    return visit->walker.feet.z;
}

Test(walker, passes_doors_but_not_jambs_windows_or_walls_even_in_one_long_frame) {
    Visit visit = visit_hut();
    cr_assert_float_eq(run_north(&visit, 31.5), 30.5, 0.1);
    cr_assert_float_eq(run_north(&visit, 32.2), 33.25, 0.01);
    cr_assert_float_eq(run_north(&visit, 34.5), 33.25, 0.01);
    cr_assert_float_eq(run_north(&visit, 37.5), 33.25, 0.01);

    cr_assert(edit_walls(&visit.entry, 0, (WallRun){10, 11, 1, false}, EDGE_PLAIN, NULL) &&
              city_store(visit.city, &visit.entry, NULL));
    cr_assert_float_eq(run_north(&visit, 31.5), 33.25, 0.01, "an edit counts at once");
    leave(&visit);
}

Test(walker, falls_onto_a_roof_and_is_kept_there_by_its_parapet) {
    Visit visit = visit_hut();
    cr_assert_gt(STYLES[0].parapet, 35);
    visit.walker.feet = (Vec3){34.5, 22.6, 31.5};
    cr_assert(walker_advance(&visit.walker, visit.city, (Heading){0}, (Steering){0}, 1));
    cr_assert_float_eq(visit.walker.feet.y, 22.6 - 9.81 / 2, 0.2);
    cr_assert(walker_advance(&visit.walker, visit.city, (Heading){0}, (Steering){0}, 1.1));
    cr_assert_eq(visit.walker.feet.y, 3);
    cr_assert_not(walk_to(&visit, 34.5, 40));
    cr_assert_eq(visit.walker.feet.y, 3);
    leave(&visit);
}

Test(walker, starts_in_a_room_from_inside_and_on_the_road_from_above) {
    Visit visit = visit_hut();
    cr_assert(walker_place(&visit.walker, visit.city, (Vec3){34.5, 2, 32.9}));
    cr_assert_lt(vec3_length(vec3_sub(visit.walker.feet, (Vec3){34.5, 0, 32.55})), 1e-6);
    cr_assert(walker_place(&visit.walker, visit.city, (Vec3){34.5, 80, 31.5}));
    cr_assert_eq(vec3_length(vec3_sub(visit.walker.feet, (Vec3){34.5, 0, 34.5})), 0);
    leave(&visit);
}

Test(walker, enters_a_turned_building_by_its_door_and_slides_along_its_walls) {
    CityOptions options = city_options_default();
    options.empty = true;
    for (int angle = 7; angle < 360; angle += 53) {
        Visit visit = {city_create(&options, NULL), .entry = {128, 128, {90, -20}, .angle = angle}};
        visit.entry.plan = plan_from_text("+-+-+-+/|. . .|/+-+d+-+");
        cr_assert(city_store(visit.city, &visit.entry, NULL));
        BuildingSpace space = entry_space(&visit.entry);
        cr_assert(walker_place(&visit.walker, visit.city, point_to_world(&space, (Vec3){1, 1, 5})));
        static const struct {
            Vec3 to;
            bool reached;
        } LEGS[] = {{{1.5, 0, 1.5}, false},
                    {{4.5, 0, 4}, true},
                    {{4.5, 0, 1.5}, true},
                    {{8, 0, -3}, false}};
        for (size_t i = 0; i < COUNT_OF(LEGS); i++) {
            Vec3 to = point_to_world(&space, LEGS[i].to);
            cr_assert_eq(walk_to(&visit, to.x, to.z), LEGS[i].reached, "%d, leg %zu", angle, i);
        }
        Vec3 own = point_from_world(&space, visit.walker.feet);
        cr_expect(fabs(own.x - 8) < 0.1 && own.z > 0.4 && own.z < 0.5, "%g, %g", own.x, own.z);
        plan_free(&visit.entry.plan);
        walker_free(&visit.walker);
        city_destroy(visit.city);
    }
}

Test(walker, goes_from_the_street_to_the_top_of_a_metros_buildings) {
    visit_buildings_of(make_city(metro_of_size(500, 1)), 4, 35);
}

Test(walker, crosses_a_bridge_and_stays_out_of_the_river) {
    CityOptions options = metro_of_size(500, 1);
    Metro metro = metro_of(&options);
    Visit visit = {.city = make_city(options)};
    for (int cell = 206; cell <= 216; cell += 10) {
        double x = cell * CELL_METRES, middle = river_middle_cm(&metro, 0, cell * CELL_CM) / 100.0;
        double start = middle + river_corridor_cm(&metro) / 100.0 - 2, highest = 0;
        cr_assert(walker_place(&visit.walker, visit.city, (Vec3){x, 0, start}));
        for (int second = 0; second < 13; second++) {
            Steering run = {.ahead = 1, .fast = true};
            cr_assert(walker_advance(&visit.walker, visit.city, (Heading){PI, 0}, run, 1));
            highest = max_real(highest, visit.walker.feet.y);
        }
        double bank = metro.river_half * CELL_METRES, beyond = middle - visit.walker.feet.z;
        cr_expect(cell == 206 ? highest > 4 && beyond > bank : fabs(beyond + bank) < 0.2);
    }
    leave(&visit);
}
