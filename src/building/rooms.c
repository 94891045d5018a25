// Both questions are answered by merging cells into groups: first through gaps alone, which gives
// the rooms, then through everything that a person can pass.
#include "building/rooms.h"

#include "base/numbers.h"

typedef struct PlanCell {
    int storey, x, z;
} PlanCell;

static PlanCell place_of(const Plan *plan, int32_t cell) {
    int row = cell / plan->width;
    return (PlanCell){row / plan->depth, cell % plan->width, row % plan->depth};
}

// A group is named by its lowest member.
static int32_t group_of(int32_t *groups, int32_t cell) {
    while (groups[cell] != cell) {
        groups[cell] = groups[groups[cell]];
        cell = groups[cell];
    }
    return cell;
}

static void merge(int32_t *groups, int32_t a, int32_t b) {
    a = group_of(groups, a);
    b = group_of(groups, b);
    groups[max_int(a, b)] = min_int(a, b);
}

static bool is_floor(const Plan *plan, PlanCell at) {
    return plan_cell(plan, at.storey, at.x, at.z) != CELL_OUTSIDE;
}

// Floor, the ground, or the roof of the storey below.
static bool bears_weight(const Plan *plan, PlanCell at) {
    return at.storey == 0 || is_floor(plan, at) ||
           is_floor(plan, (PlanCell){at.storey - 1, at.x, at.z});
}

static PlanCell step(PlanCell at, Facing side) {
    return (PlanCell){at.storey, at.x + facing_step_x(side), at.z + facing_step_z(side)};
}

static int32_t neighbour(const Plan *plan, int32_t cell, Facing side) {
    return cell + facing_step_x(side) + facing_step_z(side) * plan->width;
}

static void merge_rooms(const Plan *plan, int32_t *groups, int32_t cell) {
    PlanCell at = place_of(plan, cell);
    for (Facing side = FACING_POS_X; side <= FACING_NEG_Z && is_floor(plan, at); side++) {
        if (*plan_side(plan, at.storey, at.x, at.z, side) == EDGE_NONE &&
            is_floor(plan, step(at, side))) {
            merge(groups, cell, neighbour(plan, cell, side));
        }
    }
}

static void merge_routes(const Plan *plan, int32_t *groups, int32_t cell, int32_t road) {
    PlanCell at = place_of(plan, cell);
    for (Facing side = FACING_POS_X; side <= FACING_NEG_Z && bears_weight(plan, at); side++) {
        Edge edge = *plan_side(plan, at.storey, at.x, at.z, side);
        PlanCell next = step(at, side);
        if ((edge == EDGE_NONE || edge == EDGE_DOOR) && bears_weight(plan, next)) {
            bool on_lot =
                next.x >= 0 && next.x < plan->width && next.z >= 0 && next.z < plan->depth;
            merge(groups, cell, on_lot ? neighbour(plan, cell, side) : road);
        }
    }
    if (plan_cell(plan, at.storey, at.x, at.z) == CELL_STAIRS && at.storey + 1 < plan->floors) {
        merge(groups, cell, cell + plan->width * plan->depth);
    }
}

static bool label_cell(Rooms *rooms, const Plan *plan, int32_t cell) {
    PlanCell at = place_of(plan, cell);
    int32_t *labels = rooms->labels.items, first = group_of(rooms->groups.items, cell);
    if (!is_floor(plan, at)) {
        labels[cell] = -1;
        return true;
    }
    if (first == cell) {
        labels[cell] = (int32_t)rooms->list.count;
        return array_push(&rooms->list,
                          (Room){at.storey, at.x, at.z, at.x + 1, at.z + 1, 1, false});
    }
    labels[cell] = labels[first];
    Room *room = &rooms->list.items[labels[cell]];
    room->x0 = min_int(room->x0, at.x);
    room->x1 = max_int(room->x1, at.x + 1);
    room->z1 = at.z + 1;
    room->cells++;
    return true;
}

bool rooms_find(Rooms *rooms, const Plan *plan) {
    int32_t cells = plan->width * plan->depth * plan->floors, road = cells;
    rooms->width = plan->width;
    rooms->depth = plan->depth;
    rooms->list.count = 0;
    if (!array_reserve(&rooms->labels, (size_t)cells) ||
        !array_reserve(&rooms->groups, (size_t)cells + 1)) {
        return false;
    }
    int32_t *groups = rooms->groups.items;
    for (int32_t cell = 0; cell <= road; cell++) {
        groups[cell] = cell;
    }
    for (int32_t cell = 0; cell < cells; cell++) {
        merge_rooms(plan, groups, cell);
    }
    for (int32_t cell = 0; cell < cells; cell++) {
        if (!label_cell(rooms, plan, cell)) {
            return false;
        }
    }
    for (int32_t cell = 0; cell < cells; cell++) {
        merge_routes(plan, groups, cell, road);
    }
    for (int32_t cell = 0; cell < cells; cell++) {
        int32_t label = rooms->labels.items[cell];
        if (label >= 0) {
            rooms->list.items[label].reachable = group_of(groups, cell) == group_of(groups, road);
        }
    }
    return true;
}

void rooms_free(Rooms *rooms) {
    array_free(&rooms->list);
    array_free(&rooms->labels);
    array_free(&rooms->groups);
}
