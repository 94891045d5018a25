#include "city/plan_checker.h"

#include "base/numbers.h"
#include "building/stairs.h"

#include <string.h>

// A place in the grid: cells have an odd column and row.
typedef struct Spot {
    int storey, column, row;
} Spot;

typedef struct Checker {
    const Plan *plan;
    Verdict verdict;
    uint8_t *seen;
    Spot *queue;
    size_t queued;
    Spot stairs, landing; // `landing` is the edge that the landing lies along
} Checker;

static const int COLUMN_STEPS[] = {1, -1, 0, 0}, ROW_STEPS[] = {0, 0, 1, -1}; // by Facing

static Spot moved(Spot spot, int side, int steps) {
    return (Spot){spot.storey, spot.column + steps * COLUMN_STEPS[side],
                  spot.row + steps * ROW_STEPS[side]};
}

static bool on_grid(const Plan *plan, Spot spot) {
    return spot.storey >= 0 && spot.storey < plan->floors && spot.column >= 0 && spot.row >= 0 &&
           spot.column <= 2 * plan->width && spot.row <= 2 * plan->depth;
}

static int at(const Plan *plan, Spot spot) {
    return on_grid(plan, spot) ? *plan_at(plan, spot.storey, spot.column, spot.row) : 0;
}

static bool same_place(Spot a, Spot b) {
    return a.column == b.column && a.row == b.row;
}

static void require(Checker *checker, bool holds, const char *fault) {
    if (!holds && !checker->verdict.fault) {
        checker->verdict.fault = fault;
    }
}

static uint8_t *seen_at(const Checker *checker, Spot spot) {
    const Plan *plan = checker->plan;
    return &checker->seen[plan_at(plan, spot.storey, spot.column, spot.row) - plan->grid.items];
}

static void visit(Checker *checker, Spot cell) {
    if (at(checker->plan, cell) && !*seen_at(checker, cell)) {
        *seen_at(checker, cell) = true;
        checker->queue[checker->queued++] = cell;
    }
}

static void check_edge(Checker *checker, Spot spot) {
    int side = spot.row % 2 ? FACING_POS_X : FACING_POS_Z, edge = at(checker->plan, spot);
    int floors =
        !!at(checker->plan, moved(spot, side, 1)) + !!at(checker->plan, moved(spot, side, -1));
    require(checker, floors > 0 || edge == EDGE_NONE, "a wall stands outside");
    require(checker, floors != 1 || edge != EDGE_NONE, "the outline is open");
    require(checker, floors == 1 || edge != EDGE_WINDOW, "a window is internal");
    require(checker, floors == 2 || edge != EDGE_DOOR || spot.storey == 0, "a door opens onto air");
    checker->verdict.external += floors == 1;
    checker->verdict.windows += edge == EDGE_WINDOW;
}

// A rectangle with no wall inside has as many cells and open edges as its bounds allow.
static void check_room(Checker *checker, Spot first) {
    Spot low = first, high = first;
    int openings = 0;
    checker->queued = 0;
    visit(checker, first);
    for (size_t n = 0; n < checker->queued; n++) {
        Spot cell = checker->queue[n];
        low.column = min_int(low.column, cell.column);
        high = (Spot){0, max_int(high.column, cell.column), max_int(high.row, cell.row)};
        for (int side = 0; side < 4; side++) {
            if (at(checker->plan, moved(cell, side, 1)) == EDGE_NONE) {
                openings++;
                visit(checker, moved(cell, side, 2));
            }
        }
    }
    int width = (high.column - low.column) / 2 + 1, depth = (high.row - low.row) / 2 + 1;
    require(checker, (int)checker->queued == width * depth, "a room is not a rectangle");
    require(checker, openings / 2 == 2 * width * depth - width - depth, "a wall is inside a room");
}

// Returns its floor cells.
static size_t check_storey(Checker *checker, int storey) {
    const Plan *plan = checker->plan;
    size_t cells = 0;
    int rooms = 0, stairs = 0;
    for (int row = 0; row <= 2 * plan->depth; row++) {
        for (int column = 0; column <= 2 * plan->width; column++) {
            Spot spot = {storey, column, row};
            if ((row + column) % 2) {
                check_edge(checker, spot);
            } else if (at(plan, spot)) {
                cells++;
                require(checker, storey == 0 || at(plan, (Spot){storey - 1, column, row}),
                        "a storey overhangs");
                if (at(plan, spot) == CELL_STAIRS) {
                    stairs++;
                    checker->stairs = storey == 0 ? spot : checker->stairs;
                    require(checker, same_place(spot, checker->stairs), "the stairs move");
                }
                if (!*seen_at(checker, spot)) {
                    rooms++;
                    check_room(checker, spot);
                }
            }
        }
    }
    require(checker, stairs == (storey + 1 < plan->floors), "stairs are missing or spare");
    checker->verdict.fewest_rooms = min_int(checker->verdict.fewest_rooms, rooms);
    checker->verdict.most_rooms = max_int(checker->verdict.most_rooms, rooms);
    return cells;
}

// A person enters and leaves the stairwell only on the landing's side.
static void pass(Checker *checker, Spot from, int side) {
    Spot edge = moved(from, side, 1), to = moved(from, side, 2);
    int kind = at(checker->plan, edge);
    bool blocked = (same_place(from, checker->stairs) || same_place(to, checker->stairs)) &&
                   !same_place(edge, checker->landing);
    require(checker, !blocked || kind != EDGE_DOOR, "a door opens onto a flight");
    if (!blocked && (kind == EDGE_NONE || kind == EDGE_DOOR)) {
        visit(checker, to);
    }
}

static size_t count_reachable(Checker *checker) {
    const Plan *plan = checker->plan;
    memset(checker->seen, 0, plan->grid.count);
    checker->queued = 0;
    for (int column = 1; column < 2 * plan->width; column += 2) {
        pass(checker, (Spot){0, column, -1}, FACING_POS_Z);
        pass(checker, (Spot){0, column, 2 * plan->depth + 1}, FACING_NEG_Z);
    }
    for (int row = 1; row < 2 * plan->depth; row += 2) {
        pass(checker, (Spot){0, -1, row}, FACING_POS_X);
        pass(checker, (Spot){0, 2 * plan->width + 1, row}, FACING_NEG_X);
    }
    for (size_t n = 0; n < checker->queued; n++) {
        Spot cell = checker->queue[n];
        for (int side = 0; side < 4; side++) {
            pass(checker, cell, side);
        }
        if (at(plan, cell) == CELL_STAIRS) {
            visit(checker, (Spot){cell.storey + 1, cell.column, cell.row});
        }
    }
    return checker->queued;
}

Verdict check_plan(const Plan *plan) {
    Checker checker = {
        .plan = plan,
        .verdict.fewest_rooms = INT32_MAX,
        .seen = calloc(plan->grid.count, 1),
        .queue = malloc(plan->grid.count / 4 * sizeof(Spot)),
    };
    require(&checker, checker.seen && checker.queue, "out of memory");
    if (checker.seen && checker.queue) {
        size_t cells = 0;
        for (int storey = 0; storey < plan->floors; storey++) {
            cells += check_storey(&checker, storey);
        }
        Spot stairs = checker.stairs;
        checker.landing =
            moved(stairs, stairs_landing_side(plan, 0, stairs.column / 2, stairs.row / 2), 1);
        require(&checker, count_reachable(&checker) == cells, "a cell cannot be reached");
    }
    free(checker.seen);
    free(checker.queue);
    return checker.verdict;
}
