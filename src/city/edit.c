#include "city/edit.h"

#include "base/numbers.h"

#include <assert.h>
#include <string.h>

// The byte at a place in the city's grid of half cells, or NULL beyond the plan.
static uint8_t *grid_at(const Entry *entry, int storey, int column, int row) {
    const Plan *plan = &entry->plan;
    column -= 2 * entry->x;
    row -= 2 * entry->z;
    bool inside = storey >= 0 && storey < plan->floors && column >= 0 &&
                  column <= 2 * plan->width && row >= 0 && row <= 2 * plan->depth;
    return inside ? plan_at(plan, storey, column, row) : NULL;
}

static uint8_t grid_get(const Entry *entry, int storey, int column, int row) {
    const uint8_t *at = grid_at(entry, storey, column, row);
    return at ? *at : 0;
}

static void grid_set(Entry *entry, int storey, int column, int row, int value) {
    uint8_t *at = grid_at(entry, storey, column, row);
    if (at) {
        *at = (uint8_t)value;
    }
}

Cell entry_cell(const Entry *entry, int storey, int x, int z) {
    return (Cell)grid_get(entry, storey, 2 * x + 1, 2 * z + 1);
}

static void set_cell(Entry *entry, int storey, int x, int z, Cell cell) {
    grid_set(entry, storey, 2 * x + 1, 2 * z + 1, (int)cell);
}

Edge entry_edge(const Entry *entry, int storey, WallRun run) {
    return (Edge)grid_get(entry, storey, 2 * run.x + !run.along_z, 2 * run.z + run.along_z);
}

static void set_edge(Entry *entry, int storey, WallRun run, Edge edge) {
    grid_set(entry, storey, 2 * run.x + !run.along_z, 2 * run.z + run.along_z, (int)edge);
}

static void ensure_wall(Entry *entry, int storey, WallRun edge) {
    if (entry_edge(entry, storey, edge) == EDGE_NONE) {
        set_edge(entry, storey, edge, EDGE_PLAIN);
    }
}

enum { NO_SIDE, LOW_SIDE, HIGH_SIDE, BOTH_SIDES };

static int floored_sides(const Entry *entry, int storey, WallRun edge) {
    WallRun low = wall_run_shifted(edge, -1);
    return (entry_cell(entry, storey, low.x, low.z) ? LOW_SIDE : 0) |
           (entry_cell(entry, storey, edge.x, edge.z) ? HIGH_SIDE : 0);
}

static bool continues_wall(const Entry *entry, int storey, WallRun edge, int sides) {
    return entry_edge(entry, storey, edge) && floored_sides(entry, storey, edge) == sides;
}

WallRun entry_wall(const Entry *entry, int storey, WallRun edge) {
    int sides = floored_sides(entry, storey, edge);
    int first = 0, end = 1;
    while (continues_wall(entry, storey, wall_run_edge(edge, first - 1), sides)) {
        first--;
    }
    while (continues_wall(entry, storey, wall_run_edge(edge, end), sides)) {
        end++;
    }
    WallRun wall = wall_run_edge(edge, first);
    wall.length = end - first;
    return wall;
}

bool entry_copy(Entry *to, const Entry *from) {
    to->x = from->x;
    to->z = from->z;
    to->shift = from->shift;
    to->angle = from->angle;
    to->look = from->look;
    to->order = from->order;
    to->correction = from->correction;
    return plan_copy(&to->plan, &from->plan);
}

bool entry_of_building(Entry *to, const City *city, const Building *building) {
    *to = (Entry){.x = building->lot.x,
                  .z = building->lot.z,
                  .shift = building->shift,
                  .angle = building->angle,
                  .look = building->look,
                  .order = building->order,
                  .plan = to->plan};
    return city_plan(city, building, &to->plan);
}

// The roof structure keeps its place in the city, or as much of it as the new lot holds.
static RoofStructure reframe_roof(const Entry *entry, CellRect rect) {
    RoofStructure roof = entry->look.roof;
    int dx = entry->x - rect.x, dz = entry->z - rect.z;
    roof = (RoofStructure){(uint8_t)clamp_int(roof.x0 + dx, 0, rect.width),
                           (uint8_t)clamp_int(roof.z0 + dz, 0, rect.depth),
                           (uint8_t)clamp_int(roof.x1 + dx, 0, rect.width),
                           (uint8_t)clamp_int(roof.z1 + dz, 0, rect.depth)};
    return roof.x0 < roof.x1 && roof.z0 < roof.z1 ? roof : (RoofStructure){0};
}

// Gives the plan new bounds, with everything that lies inside them where it was.
static bool reframe(Entry *entry, CellRect rect, int floors, Error *error) {
    const Plan *old = &entry->plan;
    if (rect.x == entry->x && rect.z == entry->z && rect.width == old->width &&
        rect.depth == old->depth && floors == old->floors) {
        return true;
    }
    if (rect.width > MAX_LOT_CELLS || rect.depth > MAX_LOT_CELLS) {
        return fail(error, STATUS_BAD_INPUT, "a building spans at most %d cells", MAX_LOT_CELLS);
    }
    if (floors > MAX_FLOORS) {
        return fail(error, STATUS_BAD_INPUT, "a building has at most %d storeys", MAX_FLOORS);
    }
    Entry framed = {.x = rect.x,
                    .z = rect.z,
                    .shift = entry->shift,
                    .angle = entry->angle,
                    .look = entry->look,
                    .order = entry->order};
    framed.look.roof = reframe_roof(entry, rect);
    if (!plan_reset(&framed.plan, rect.width, rect.depth, floors)) {
        return fail_memory(error);
    }
    int first = 2 * max_int(rect.x, entry->x);
    int last = 2 * min_int(rect.x + rect.width, entry->x + old->width);
    for (int storey = 0; storey < floors; storey++) {
        for (int row = 2 * rect.z; row <= 2 * (rect.z + rect.depth); row++) {
            const uint8_t *from = grid_at(entry, storey, first, row);
            uint8_t *to = grid_at(&framed, storey, first, row);
            if (from && to) {
                memcpy(to, from, (size_t)(last - first) + 1);
            }
        }
    }
    plan_free(&entry->plan);
    *entry = framed;
    return true;
}

// A lot is at least a cell wide, though a lone wall is not.
static CellRect with_area(CellRect rect) {
    return (CellRect){rect.x, rect.z, max_int(rect.width, 1), max_int(rect.depth, 1)};
}

static bool cover(Entry *entry, int storey, CellRect rect, Error *error) {
    assert(storey >= 0);
    rect = entry->plan.floors > 0 ? rect_union(rect, entry_rect(entry)) : rect;
    return reframe(entry, with_area(rect), max_int(entry->plan.floors, storey + 1), error);
}

static void drop_dead_stairs(Entry *entry) {
    const Plan *plan = &entry->plan;
    for (int storey = 0; storey < plan->floors; storey++) {
        for (int z = 0; z < plan->depth; z++) {
            for (int x = 0; x < plan->width; x++) {
                if (plan_cell(plan, storey, x, z) == CELL_STAIRS &&
                    plan_cell(plan, storey + 1, x, z) == CELL_OUTSIDE) {
                    *plan_at(plan, storey, 2 * x + 1, 2 * z + 1) = CELL_FLOOR;
                }
            }
        }
    }
}

bool entry_crop(Entry *entry, Error *error) {
    const Plan *plan = &entry->plan;
    int left = 2 * plan->width, right = -1, top = 2 * plan->depth, bottom = -1;
    for (int storey = 0; storey < plan->floors; storey++) {
        for (int row = 0; row <= 2 * plan->depth; row++) {
            for (int column = 0; column <= 2 * plan->width; column++) {
                if (*plan_at(plan, storey, column, row)) {
                    left = min_int(left, column);
                    right = max_int(right, column);
                    top = min_int(top, row);
                    bottom = max_int(bottom, row);
                }
            }
        }
    }
    if (right < 0) {
        plan_free(&entry->plan);
        entry->plan = (Plan){0};
        entry->look.roof = (RoofStructure){0};
        return true;
    }
    int x = min_int(left / 2, plan->width - 1), z = min_int(top / 2, plan->depth - 1);
    CellRect used = {entry->x + x, entry->z + z, (right + 1) / 2 - x, (bottom + 1) / 2 - z};
    if (!reframe(entry, with_area(used), plan->floors, error)) {
        return false;
    }
    drop_dead_stairs(entry);
    return true;
}

bool edit_walls(Entry *entry, int storey, WallRun run, Edge kind, Error *error) {
    if (kind != EDGE_NONE && !cover(entry, storey, wall_run_rect(run), error)) {
        return false;
    }
    for (int n = 0; n < run.length; n++) {
        set_edge(entry, storey, wall_run_edge(run, n), kind);
    }
    return true;
}

bool edit_floor(Entry *entry, int storey, CellRect rect, Cell kind, Error *error) {
    if (kind != CELL_OUTSIDE && !cover(entry, storey, rect, error)) {
        return false;
    }
    for (int z = rect.z; z < rect.z + rect.depth; z++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            if (kind != CELL_FLOOR || entry_cell(entry, storey, x, z) == CELL_OUTSIDE) {
                set_cell(entry, storey, x, z, kind);
            }
        }
    }
    return true;
}

bool edit_room(Entry *entry, int storey, CellRect rect, Error *error) {
    if (!edit_floor(entry, storey, rect, CELL_FLOOR, error)) {
        return false;
    }
    for (int x = rect.x; x < rect.x + rect.width; x++) {
        ensure_wall(entry, storey, (WallRun){x, rect.z, 1, false});
        ensure_wall(entry, storey, (WallRun){x, rect.z + rect.depth, 1, false});
    }
    for (int z = rect.z; z < rect.z + rect.depth; z++) {
        ensure_wall(entry, storey, (WallRun){rect.x, z, 1, true});
        ensure_wall(entry, storey, (WallRun){rect.x + rect.width, z, 1, true});
    }
    return true;
}

bool edit_clear(Entry *entry, int storey, CellRect rect, Error *error) {
    for (int z = rect.z; z < rect.z + rect.depth; z++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            bool had_floor = entry_cell(entry, storey, x, z) != CELL_OUTSIDE;
            if (!edit_floor(entry, storey, (CellRect){x, z, 1, 1}, CELL_OUTSIDE, error)) {
                return false;
            }
            const WallRun edges[] = {
                {x, z, 1, false}, {x, z + 1, 1, false}, {x, z, 1, true}, {x + 1, z, 1, true}};
            for (size_t i = 0; i < COUNT_OF(edges); i++) {
                if (floored_sides(entry, storey, edges[i]) == NO_SIDE) {
                    set_edge(entry, storey, edges[i], EDGE_NONE);
                } else if (had_floor) {
                    ensure_wall(entry, storey, edges[i]);
                }
            }
        }
    }
    return true;
}

// Moves a wall by one cell. The row of cells that it sweeps becomes like the row behind it.
static void push_wall(Entry *entry, int storey, WallRun wall, int step) {
    WallRun swept_row = wall_run_shifted(wall, step > 0 ? 0 : -1);
    for (int n = 0; n <= wall.length; n++) {
        WallRun swept = wall_run_edge(swept_row, n), behind = wall_run_shifted(swept, -step);
        swept.along_z = behind.along_z = !wall.along_z; // the walls that meet this one
        bool joins_rest = (n == 0 && entry_edge(entry, storey, wall_run_edge(wall, -1))) ||
                          (n == wall.length && entry_edge(entry, storey, wall_run_edge(wall, n)));
        if (joins_rest || entry_edge(entry, storey, behind)) {
            ensure_wall(entry, storey, swept);
        } else {
            set_edge(entry, storey, swept, EDGE_NONE);
        }
        if (n == wall.length) {
            break;
        }
        if (entry_cell(entry, storey, behind.x, behind.z) == CELL_OUTSIDE) {
            set_cell(entry, storey, swept.x, swept.z, CELL_OUTSIDE);
        } else if (entry_cell(entry, storey, swept.x, swept.z) == CELL_OUTSIDE) {
            set_cell(entry, storey, swept.x, swept.z, CELL_FLOOR);
        }
        WallRun edge = wall_run_edge(wall, n);
        set_edge(entry, storey, wall_run_shifted(edge, step), entry_edge(entry, storey, edge));
        set_edge(entry, storey, edge, EDGE_NONE);
    }
}

bool edit_move_wall(Entry *entry, int storey, WallRun wall, int cells, Error *error) {
    if (!cover(entry, storey, wall_run_rect(wall_run_shifted(wall, cells)), error)) {
        return false;
    }
    int step = cells > 0 ? 1 : -1;
    for (int moved = 0; moved != cells; moved += step) {
        push_wall(entry, storey, wall_run_shifted(wall, moved), step);
    }
    return true;
}

bool edit_stairs(Entry *entry, int storey, int x, int z, Error *error) {
    if (entry_cell(entry, storey, x, z) == CELL_OUTSIDE) {
        return fail(error, STATUS_BAD_INPUT, "stairs need a floor to stand on");
    }
    if (storey + 1 == entry->plan.floors && !edit_add_storey(entry, storey, false, error)) {
        return false;
    }
    set_cell(entry, storey, x, z, CELL_STAIRS);
    return edit_floor(entry, storey + 1, (CellRect){x, z, 1, 1}, CELL_FLOOR, error);
}

// Turns an edge of a copied storey into what belongs one storey higher.
static void lift_edge(Entry *entry, int storey, WallRun edge, bool with_rooms) {
    if (floored_sides(entry, storey, edge) != BOTH_SIDES) {
        if (entry_edge(entry, storey, edge) == EDGE_DOOR) {
            set_edge(entry, storey, edge, EDGE_WINDOW);
        }
    } else if (!with_rooms) {
        set_edge(entry, storey, edge, EDGE_NONE);
    }
}

bool edit_add_storey(Entry *entry, int below, bool with_rooms, Error *error) {
    const Plan *plan = &entry->plan;
    assert(below >= 0 && below < plan->floors);
    if (!reframe(entry, entry_rect(entry), plan->floors + 1, error)) {
        return false;
    }
    int added = below + 1;
    memmove(plan_at(plan, added, 0, 0), plan_at(plan, below, 0, 0),
            (size_t)(plan->floors - added) * plan_storey_size(plan));
    for (int z = entry->z; z <= entry->z + plan->depth; z++) {
        for (int x = entry->x; x <= entry->x + plan->width; x++) {
            lift_edge(entry, added, (WallRun){x, z, 1, false}, with_rooms);
            lift_edge(entry, added, (WallRun){x, z, 1, true}, with_rooms);
            if (entry_cell(entry, below - 1, x, z) == CELL_STAIRS &&
                entry_cell(entry, below, x, z) == CELL_FLOOR) {
                set_cell(entry, below, x, z, CELL_STAIRS);
            }
        }
    }
    return true;
}

void edit_remove_storey(Entry *entry, int storey) {
    Plan *plan = &entry->plan;
    assert(storey >= 0 && storey < plan->floors);
    plan->floors--;
    plan->grid.count -= plan_storey_size(plan);
    memmove(plan_at(plan, storey, 0, 0), plan_at(plan, storey + 1, 0, 0),
            (size_t)(plan->floors - storey) * plan_storey_size(plan));
    drop_dead_stairs(entry);
}
