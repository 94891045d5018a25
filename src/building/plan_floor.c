// Each room's walls are found by following its boundary, with one hand on the wall.
#include "building/plan_floor.h"

#include "building/rooms.h"
#include "building/stairs.h"

// A cell's sides, in the order that a walk round it meets them.
static const Facing SIDES[] = {FACING_NEG_X, FACING_POS_Z, FACING_POS_X, FACING_NEG_Z};

typedef struct CellSide {
    int x, z, side; // an index into SIDES
} CellSide;

typedef struct PlanTracer {
    const Plan *plan;
    const Style *style;
    int storey, end;                               // a nave takes several storeys
    Rooms rooms;                                   // of this storey alone
    uint8_t traced[MAX_LOT_CELLS * MAX_LOT_CELLS]; // a bit for each side
    Floor *floor;
} PlanTracer;

static CellSide stepped(CellSide at, int side) {
    return (CellSide){at.x + facing_step_x(SIDES[side % 4]), at.z + facing_step_z(SIDES[side % 4]),
                      at.side};
}

static Edge edge_at(const PlanTracer *tracer, CellSide at) {
    return *plan_side(tracer->plan, tracer->storey, at.x, at.z, SIDES[at.side]);
}

static int room_of(const PlanTracer *tracer, CellSide at) {
    return plan_cell(tracer->plan, tracer->storey, at.x, at.z) == CELL_OUTSIDE
               ? NO_ROOM
               : tracer->rooms.labels.items[at.z * tracer->plan->width + at.x];
}

static bool bounds_room(const PlanTracer *tracer, CellSide at) {
    return edge_at(tracer, at) != EDGE_NONE || room_of(tracer, stepped(at, at.side)) == NO_ROOM;
}

static CellSide next_side(const PlanTracer *tracer, CellSide at) {
    CellSide turned = {at.x, at.z, (at.side + 1) % 4}, ahead = stepped(at, at.side + 1);
    CellSide round = stepped(ahead, at.side);
    round.side = (at.side + 3) % 4;
    return bounds_room(tracer, turned) ? turned : bounds_room(tracer, ahead) ? ahead : round;
}

static FloorWall wall_of_side(const PlanTracer *tracer, CellSide at) {
    static const int CORNERS[5][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}, {0, 0}};
    const int *from = CORNERS[at.side], *to = CORNERS[at.side + 1];
    CellSide beyond = stepped(at, at.side);
    bool external = room_of(tracer, at) != NO_ROOM && room_of(tracer, beyond) == NO_ROOM;
    bool under_sky = !plan_cell(tracer->plan, tracer->end, at.x, at.z) &&
                     !plan_cell(tracer->plan, tracer->end, beyond.x, beyond.z);
    int depth = edge_at(tracer, at) == EDGE_NONE ? 0 : external ? WALL_CM : WALL_CM / 2;
    return (FloorWall){
        .from = {(at.x + from[0]) * CELL_METRES, (at.z + from[1]) * CELL_METRES},
        .to = {(at.x + to[0]) * CELL_METRES, (at.z + to[1]) * CELL_METRES},
        .depth = depth / 100.0,
        .height =
            tracer->floor->height + (external && under_sky ? tracer->style->parapet / 100.0 : 0),
        .external = external,
    };
}

// In the last cell of the last wall.
static bool add_any_opening(PlanTracer *tracer, CellSide at, const FloorWall *wall, int storey) {
    Edge edge = *plan_side(tracer->plan, storey, at.x, at.z, SIDES[at.side]);
    Opening size = edge == EDGE_NONE   ? (Opening){CELL_CM, CELL_CM}
                   : edge == EDGE_DOOR ? (Opening){DOOR_WIDTH_CM, DOOR_HEIGHT_CM}
                   : wall->external    ? style_pane(tracer->style, storey == 0)
                                       : style_opening(tracer->style, storey == 0);
    double middle = wall->length - CELL_METRES / 2.0,
           foot = (storey - tracer->storey) * CELL_METRES;
    double sill = foot + (edge == EDGE_WINDOW ? (CELL_CM - size.height) / 200.0 : 0);
    WallOpening opening = {edge == EDGE_NONE   ? OPENING_GAP
                           : edge == EDGE_DOOR ? OPENING_DOOR
                                               : OPENING_WINDOW,
                           middle - size.width / 200.0,
                           middle + size.width / 200.0,
                           sill,
                           sill + size.height / 100.0,
                           foot + TRANSOM_CM / 100.0,
                           room_of(tracer, stepped(at, at.side))};
    return edge == EDGE_PLAIN || floor_add_opening(tracer->floor, opening);
}

// Lengthens the last wall, if this side goes on from it and is like it.
static bool add_side(PlanTracer *tracer, CellSide at, bool goes_on) {
    Floor *floor = tracer->floor;
    FloorWall wall = wall_of_side(tracer, at);
    FloorWall *last = goes_on ? &floor->walls.items[floor->walls.count - 1] : NULL;
    if (last && last->depth == wall.depth && last->height == wall.height) {
        last->to = wall.to;
        last->end = last->length += CELL_METRES;
    } else if (!floor_add_wall(floor, wall)) {
        return false;
    }
    bool added = true;
    for (int storey = tracer->storey; added && storey < tracer->end; storey++) {
        added = add_any_opening(tracer, at, &floor->walls.items[floor->walls.count - 1], storey);
    }
    return added;
}

static bool is_traced(const PlanTracer *tracer, CellSide at) {
    return tracer->traced[at.z * MAX_LOT_CELLS + at.x] >> at.side & 1;
}

static bool trace_ring(PlanTracer *tracer, CellSide at) {
    for (int side = at.side; at.side == side;) { // to the start of a wall
        at = next_side(tracer, at);
    }
    size_t first = tracer->floor->walls.count;
    for (int before = -1; !is_traced(tracer, at); at = next_side(tracer, at)) {
        tracer->traced[at.z * MAX_LOT_CELLS + at.x] |= (uint8_t)(1 << at.side);
        if (!add_side(tracer, at, at.side == before)) {
            return false;
        }
        before = at.side;
    }
    floor_end_ring(tracer->floor, first);
    return true;
}

static bool trace_room(PlanTracer *tracer, int index) {
    const Room *room = &tracer->rooms.list.items[index];
    size_t first = tracer->floor->walls.count;
    for (int z = room->z0; z < room->z1; z++) {
        for (int x = room->x0; x < room->x1; x++) {
            for (CellSide at = {x, z, 0}; at.side < 4 && room_of(tracer, at) == index; at.side++) {
                if (!is_traced(tracer, at) && bounds_room(tracer, at) && !trace_ring(tracer, at)) {
                    return false;
                }
            }
        }
    }
    return floor_end_room(tracer->floor, first,
                          tracer->end > tracer->storey + 1 ? ROOM_HALL : ROOM_PLAIN);
}

// Its stairs, or each face of the walls that stand free beside it.
static bool add_fittings(PlanTracer *tracer, int x, int z) {
    const Plan *plan = tracer->plan;
    CellSide at = {x, z, 0};
    if (room_of(tracer, at) != NO_ROOM) {
        return !in_stairwell(plan, tracer->storey, x, z) ||
               array_push(&tracer->floor->stairs, plan_stairs(plan, tracer->storey, x, z));
    }
    for (; at.side < 4; at.side++) {
        int column = 2 * x + 1 + facing_step_x(SIDES[at.side]);
        int row = 2 * z + 1 + facing_step_z(SIDES[at.side]);
        if (column >= 0 && column <= 2 * plan->width && row >= 0 && row <= 2 * plan->depth &&
            edge_at(tracer, at) != EDGE_NONE && room_of(tracer, stepped(at, at.side)) == NO_ROOM &&
            !add_side(tracer, at, false)) {
            return false;
        }
    }
    return true;
}

bool plan_floor(const Plan *plan, const Style *style, Span storeys, Floor *floor) {
    int storey = storeys.first;
    floor_clear(floor, storey, storey * CELL_METRES, (storeys.end - storey) * CELL_METRES);
    PlanTracer tracer = {plan, style, storey, storeys.end, .floor = floor};
    Plan alone = {plan->width, plan->depth, 1, .grid.items = plan_at(plan, storey, 0, 0)};
    bool made = rooms_find(&tracer.rooms, &alone);
    for (size_t i = 0; made && i < tracer.rooms.list.count; i++) {
        made = trace_room(&tracer, (int)i);
    }
    for (int z = -1; made && z <= plan->depth; z++) {
        for (int x = -1; made && x <= plan->width; x++) {
            made = add_fittings(&tracer, x, z);
        }
    }
    rooms_free(&tracer.rooms);
    if (made) {
        floor_finish(floor);
    }
    return made;
}

// Whether it has the ground floor's cells, no stairs, and walls all round and nowhere else.
static bool is_open_storey(const Plan *plan, int storey) {
    for (int i = 0; i < plan->width * plan->depth; i++) {
        int x = i % plan->width, z = i / plan->width;
        Cell cell = plan_cell(plan, storey, x, z);
        bool open = cell != CELL_STAIRS && cell == plan_cell(plan, 0, x, z);
        for (Facing side = 0; open && side < FACING_UP; side++) {
            Cell beyond = plan_cell(plan, storey, x + facing_step_x(side), z + facing_step_z(side));
            open = (*plan_side(plan, storey, x, z, side) == EDGE_NONE) == (cell == beyond);
        }
        if (!open) {
            return false;
        }
    }
    return true;
}

int plan_nave_storeys(const Plan *plan, const Look *look) {
    int storeys = 0;
    while (look->furnished && look->use == USE_WORSHIP && storeys < plan->floors &&
           is_open_storey(plan, storeys)) {
        storeys++;
    }
    return max_int(storeys, 1);
}
