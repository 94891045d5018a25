// From a footprint to its typical floor.
#include "building/footprint_rooms.h"

// In metres. A face's breadth is twice its area over its perimeter: the width of a long strip.
static const double LEAST_AREA = 4, LEAST_SHUT_AREA = 20, LEAST_BREADTH = 0.8,
                    CORRIDOR_BREADTH = 3.2;
static const double DOOR_WIDTH = 0.9, DOOR_JAMB = 0.36, DOOR_CLEARANCE = 0.85;

static bool find_runs(RoomLayout *layout, const Building *building) {
    const Polygon *polygon = &building->footprint->polygon;
    bool found = true;
    for (uint32_t edge = 0; found && edge < polygon_point_count(polygon); edge++) {
        found = array_push(&layout->first_runs, (int)layout->runs.count);
        for (int bay = 0; found && bay < edge_bays(polygon, edge); bay += MOST_BAYS) {
            found = array_push(&layout->runs,
                               bay_run(building->footprint, &STYLES[building->look.style],
                                       &layout->levels.stack, edge, bay, false));
        }
    }
    return found;
}

static double breadth_of(FaceSize size) {
    return size.perimeter > 0 ? 2 * size.area / size.perimeter : 0;
}

// The largest, or the one behind the entrance unless that is far smaller. -1 for a sliver.
static int choose_main_face(const Net *net, const Footprint *footprint) {
    static const double ENTRANCE_WEIGHT = 4;
    bool has_door = footprint->entrance_edge != NO_EDGE;
    PointXZ within = {0, 0};
    if (has_door) {
        PointXZ along = xz_unit(edge_step(&footprint->polygon, (uint32_t)footprint->entrance_edge));
        within = xz_step(entrance_point(footprint), xz_left(along), 0.05);
    }
    int best = -1;
    double most = 0;
    for (int face = 0; face < net->faces; face++) {
        FaceSize size = net_face_size(net, face);
        if (size.area >= LEAST_AREA && breadth_of(size) >= LEAST_BREADTH) {
            double worth =
                size.area * (has_door && net_contains(net, face, within) ? ENTRANCE_WEIGHT : 1);
            best = worth > most ? face : best;
            most = max_real(most, worth);
        }
    }
    return best;
}

static bool is_clear_before(RoomPlanner *planner, const NetWall *wall, double along) {
    Strip way = {wall->from,        wall->along,   along - DOOR_WIDTH / 2, along + DOOR_WIDTH / 2,
                 wall->depth + 0.2, DOOR_CLEARANCE};
    net_focus(&planner->net, wall->face, strip_point(&way, along, 0), 2);
    bool clear = !net_meets(&planner->net, way, true);
    for (size_t i = 0; clear && i < planner->layout->shafts.count; i++) {
        const FloorStairs *stairs = &planner->layout->shafts.items[i].stairs;
        Strip flights = stairs_strip(stairs, stairs->landing);
        clear = !strips_meet(&way, &flights);
    }
    return clear;
}

// Near an end if it can be, which leaves the rest of the wall to furniture. 0 if there is no room.
static double find_door_place(RoomPlanner *planner, const NetWall *wall) {
    static const double SHARES[] = {0, 1, 0.5, 0.25, 0.75};
    const NetWall *twin = &planner->net.walls.items[wall->twin];
    double span = wall->length - DOOR_WIDTH - 2 * DOOR_JAMB;
    bool mirrored = roll_chance(&planner->random, 50);
    for (size_t i = 0; wall->length > DOOR_WIDTH + 0.2 && i < COUNT_OF(SHARES); i++) {
        double along =
            wall->length / 2 + max_real(span, 0) * (mirrored ? 0.5 - SHARES[i] : SHARES[i] - 0.5);
        if (is_clear_before(planner, wall, along) &&
            is_clear_before(planner, twin, wall->length - along)) {
            return along;
        }
    }
    return 0;
}

// A breadth-first search, so that a room opens onto the corridor if it can. Each face gets the
// number of doors on the way to it, or -1. Those before `first_room` are walled-up necks.
static void hang_doors(RoomPlanner *planner, int first_room, int *doors_away) {
    Net *net = &planner->net;
    for (int face = 0; face < net->faces; face++) {
        doors_away[face] = face == planner->face ? 0 : -1;
    }
    for (int away = 0, hung = 1; hung > 0; away++) {
        hung = 0;
        for (size_t i = 0; i < net->walls.count; i++) {
            NetWall *wall = &net->walls.items[i];
            if (wall->twin == NO_WALL || wall->face < first_room || doors_away[wall->face] >= 0 ||
                doors_away[net->walls.items[wall->twin].face] != away) {
                continue;
            }
            wall->door = find_door_place(planner, wall);
            if (wall->door > 0) {
                net->walls.items[wall->twin].door = wall->length - wall->door;
                doors_away[wall->face] = away + 1;
                hung++;
            }
        }
    }
}

typedef struct FloorLister {
    RoomLayout *layout;
    Net *net;
    const int *rooms; // for each face, or NO_ROOM
} FloorLister;

// Partitions that follow each other in a line become one wall.
static bool list_wall(const FloorLister *lister, const NetWall *wall, bool goes_on) {
    Floor *floor = &lister->layout->typical;
    FloorWall *last = goes_on ? &floor->walls.items[floor->walls.count - 1] : NULL;
    double start = 0;
    if (last && !last->external && wall->edge == NO_EDGE &&
        xz_dot(last->along, wall->along) > 1 - 1e-8) {
        start = last->length;
        last->to = wall->to;
        last->end = last->length += wall->length;
    } else if (!floor_add_wall(floor, (FloorWall){wall->from, wall->to, .depth = wall->depth,
                                                  .external = wall->edge != NO_EDGE}) ||
               !array_push(&lister->layout->edges, wall->edge)) {
        return false;
    }
    double middle = start + wall->door;
    return wall->door == 0 ||
           floor_add_opening(
               floor,
               (WallOpening){OPENING_DOOR, middle - DOOR_WIDTH / 2, middle + DOOR_WIDTH / 2,
                             .beyond = lister->rooms[lister->net->walls.items[wall->twin].face]});
}

// The outer ring comes first, as it has the westernmost corner.
static bool list_room(const FloorLister *lister, int face, RoomKind kind) {
    Floor *floor = &lister->layout->typical;
    NetWall *walls = lister->net->walls.items;
    size_t first_wall = floor->walls.count;
    for (;;) {
        int start = NO_WALL;
        for (int i = 0; i < (int)lister->net->walls.count; i++) {
            if (walls[i].face == face && !walls[i].listed &&
                (start == NO_WALL || walls[i].from.x < walls[start].from.x)) {
                start = i;
            }
        }
        if (start == NO_WALL) {
            return floor_end_room(floor, first_wall, kind);
        }
        size_t first_of_ring = floor->walls.count;
        for (int i = start; !walls[i].listed; i = walls[i].next) {
            walls[i].listed = true;
            if (!list_wall(lister, &walls[i], i != start)) {
                return false;
            }
        }
        floor_end_ring(floor, first_of_ring);
    }
}

static RoomKind kind_of(const RoomPlanner *planner, int face, bool alone) {
    if (face == planner->face) {
        bool narrow = breadth_of(net_face_size(&planner->net, face)) < CORRIDOR_BREADTH;
        return planner->layout->levels.hall ? ROOM_HALL
               : narrow && !alone           ? ROOM_CORRIDOR
                                            : ROOM_PLAIN;
    }
    for (size_t i = 0; i < planner->layout->shafts.count; i++) {
        if (planner->sites[i].face == face) {
            return ROOM_CORRIDOR;
        }
    }
    return ROOM_PLAIN;
}

// A face that no door leads to is no room, and only its external walls are kept.
static bool make_typical_floor(RoomPlanner *planner, int first_room) {
    Net *net = &planner->net;
    int *rooms = calloc((size_t)net->faces, sizeof *rooms), count = 0;
    if (!rooms) {
        return false;
    }
    int faces = net->faces;
    hang_doors(planner, first_room, rooms);
    for (int face = 0; face < faces; face++) {
        rooms[face] = rooms[face] < 0 ? NO_ROOM : count++;
    }
    FloorLister lister = {planner->layout, net, rooms};
    bool made = true;
    for (int face = 0; made && face < faces; face++) {
        made =
            rooms[face] == NO_ROOM || list_room(&lister, face, kind_of(planner, face, count == 1));
    }
    for (size_t i = 0; made && i < net->walls.count; i++) {
        const NetWall *wall = &net->walls.items[i];
        made = wall->listed || wall->edge == NO_EDGE || list_wall(&lister, wall, false);
    }
    free(rooms);
    return made;
}

// With no room for stairs of its own, it uses those of another part, or else is one tall room.
static void do_without_stairs(RoomLayout *layout) {
    RoomLevels *levels = &layout->levels;
    for (size_t i = 0; i < layout->shafts.count; i++) {
        StairShaft *shaft = &layout->shafts.items[i];
        if (shaft->stairs.rise > 0) {
            shaft->lowest = min_int(shaft->lowest, 0);
            shaft->highest = max_int(shaft->highest, levels->storeys - 1);
            return;
        }
    }
    levels->rows = levels->storeys;
    levels->storeys = 1;
    levels->hall = true;
}

static bool has_way_in(const RoomPlanner *planner) {
    bool has = planner->building->footprint->entrance_edge != NO_EDGE;
    for (size_t i = 0; i < planner->layout->shafts.count; i++) {
        has |= planner->layout->shafts.items[i].lowest < 0;
    }
    return has;
}

static bool plan_rooms(RoomPlanner *planner, const Building *parts, size_t part_count) {
    const Building *building = planner->building;
    RoomLevels *levels = &planner->layout->levels;
    net_add_polygon(&planner->net, &building->footprint->polygon, (PointXZ){0, 0});
    net_seal_necks(&planner->net, &building->footprint->polygon);
    planner->face = choose_main_face(&planner->net, building->footprint);
    if (planner->face < 0 || planner->net.out_of_memory) {
        levels->storeys = 0;
        return true;
    }
    if (!find_runs(planner->layout, building) ||
        !array_reserve(&planner->layout->shafts, MOST_SHAFTS)) {
        return false;
    }
    site_entrance_steps(planner);
    site_links(planner, parts, part_count);
    if (part_count > 0 && !has_way_in(planner) &&
        net_face_size(&planner->net, planner->face).area < LEAST_SHUT_AREA) {
        levels->storeys = 0; // a bay, a turret or a pier
        return true;
    }
    if (levels->storeys > 1 && !site_stairs(planner)) {
        do_without_stairs(planner->layout);
    }
    int first_room = planner->net.faces;
    if (!levels->hall) {
        carve_rooms(planner);
    }
    return make_typical_floor(planner, first_room);
}

bool interior_from_footprint(Interior *interior, const Building *building, const Building *parts,
                             size_t part_count) {
    RoomLayout *layout = &interior->layout;
    layout->levels = room_levels(building);
    layout->runs.count = layout->first_runs.count = layout->edges.count = layout->shafts.count = 0;
    floor_clear(&layout->typical, 0, 0, CELL_METRES);
    RoomPlanner planner = {building, layout, .random = {mix(building->footprint->seed, 0)}};
    bool made = (layout->levels.storeys == 0 || plan_rooms(&planner, parts, part_count)) &&
                !planner.net.out_of_memory;
    net_free(&planner.net);

    const RoomLevels *levels = &layout->levels;
    interior->building = *building;
    interior->storeys = made ? levels->storeys : 0;
    interior->entrance_storey = 0;
    interior->bottom = stack_level(&levels->stack, levels->first_row);
    interior->storey_height = max_int(levels->rows, 1) * levels->stack.storey_cm / 100;
    interior->hall = levels->hall;
    return made && plan_reset(&interior->plan, 0, 0, 0);
}
