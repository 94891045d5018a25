#include "building/plan_floor.h"
#include "building/rooms.h"
#include "city/edit.h"
#include "io/plan_text.h"
#include "library/library.h"

#include <string.h>

// Passes a plan on if it was filled, and otherwise frees it and reports why.
static citymark_plan *finish_plan(citymark_plan *plan, bool filled, const Error *cause,
                                  citymark_error *error) {
    if (report(filled, cause, error)) {
        return plan;
    }
    citymark_plan_destroy(plan);
    return NULL;
}

citymark_plan *citymark_plan_create(int width, int depth, int floors, citymark_error *error) {
    Error cause = {0};
    citymark_plan *plan = calloc(1, sizeof *plan);
    bool filled =
        check_argument("width", width, 1, MAX_LOT_CELLS, &cause) &&
        check_argument("depth", depth, 1, MAX_LOT_CELLS, &cause) &&
        check_argument("floors", floors, 1, MAX_FLOORS, &cause) &&
        ((plan && plan_reset(&plan->entry.plan, width, depth, floors)) || fail_memory(&cause));
    return finish_plan(plan, filled, &cause, error);
}

void citymark_plan_destroy(citymark_plan *plan) {
    if (plan) {
        plan_free(&plan->entry.plan);
        free(plan);
    }
}

citymark_plan *citymark_city_plan(const citymark_city *city, int x, int z, citymark_error *error) {
    Error cause = {0};
    Building building;
    citymark_plan *plan = calloc(1, sizeof *plan);
    bool filled = find_building(city, x, z, &building, &cause) &&
                  (!building.footprint || fail(&cause, STATUS_BAD_INPUT,
                                               "the building at %d,%d is a mapped one, which has "
                                               "no plan; citymark_city_visit_rooms gives its rooms",
                                               x, z)) &&
                  ((plan && entry_of_building(&plan->entry, city_of(city), &building)) ||
                   fail_memory(&cause));
    return finish_plan(plan, filled, &cause, error);
}

bool citymark_city_place(citymark_city *city, int x, int z, const citymark_plan *plan,
                         citymark_error *error) {
    Error cause = {0};
    Entry entry = plan->entry;
    entry.x = x;
    entry.z = z;
    return report(city_store(city_of(city), &entry, &cause), &cause, error);
}

citymark_lot citymark_plan_lot(const citymark_plan *plan) {
    const Entry *entry = &plan->entry;
    return (citymark_lot){entry->x, entry->z, entry->plan.width, entry->plan.depth,
                          entry->plan.floors};
}

static bool check_cell(const Plan *plan, int storey, int x, int z, Error *error) {
    return check_argument("storey", storey, 0, plan->floors - 1, error) &&
           check_argument("x", x, 0, plan->width - 1, error) &&
           check_argument("z", z, 0, plan->depth - 1, error);
}

static bool check_edge(const Plan *plan, int storey, int x, int z, citymark_side side,
                       Error *error) {
    return check_cell(plan, storey, x, z, error) &&
           check_argument("side", side, CITYMARK_POS_X, CITYMARK_NEG_Z, error);
}

citymark_cell citymark_plan_cell(const citymark_plan *plan, int storey, int x, int z) {
    return (citymark_cell)plan_cell(&plan->entry.plan, storey, x, z);
}

citymark_edge citymark_plan_edge(const citymark_plan *plan, int storey, int x, int z,
                                 citymark_side side) {
    const Plan *grid = &plan->entry.plan;
    return check_edge(grid, storey, x, z, side, NULL) ? *plan_side(grid, storey, x, z, (Facing)side)
                                                      : CITYMARK_NO_WALL;
}

bool citymark_plan_set_cell(citymark_plan *plan, int storey, int x, int z, citymark_cell cell,
                            citymark_error *error) {
    Error cause = {0};
    bool valid = check_cell(&plan->entry.plan, storey, x, z, &cause) &&
                 check_argument("cell", cell, CITYMARK_OUTSIDE, CITYMARK_STAIRS, &cause);
    if (valid) {
        *plan_at(&plan->entry.plan, storey, 2 * x + 1, 2 * z + 1) = (uint8_t)cell;
    }
    return report(valid, &cause, error);
}

bool citymark_plan_set_edge(citymark_plan *plan, int storey, int x, int z, citymark_side side,
                            citymark_edge edge, citymark_error *error) {
    Error cause = {0};
    bool valid = check_edge(&plan->entry.plan, storey, x, z, side, &cause) &&
                 check_argument("edge", edge, CITYMARK_NO_WALL, CITYMARK_DOOR, &cause);
    if (valid) {
        *plan_side(&plan->entry.plan, storey, x, z, (Facing)side) = (uint8_t)edge;
    }
    return report(valid, &cause, error);
}

// Takes the row's own memory, to drop what an editor leaves at the end of a line.
static bool parse_row(Plan *draft, int row, char *text, Error *error) {
    size_t length = strlen(text);
    while (length > 0 && strchr(" \r", text[length - 1])) {
        text[--length] = '\0';
    }
    if (length == 0) {
        return true;
    }
    if (row > 2 * draft->depth || plan_row_width(text) > (size_t)draft->width) {
        return fail(error, STATUS_BAD_INPUT, "row %d leaves the %dx%d plan", row + 1, draft->width,
                    draft->depth);
    }
    Error cause;
    return plan_row_parse(draft, 0, row, text, &cause) ||
           fail(error, STATUS_BAD_INPUT, "row %d, %s", row + 1, cause.message);
}

static bool parse_storey(Plan *plan, int storey, const char *text, Error *error) {
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    Plan draft = {0};
    char *rows = strdup(text + (strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0));
    bool parsed = (rows && plan_reset(&draft, plan->width, plan->depth, 1)) || fail_memory(error);
    char *rest = rows;
    for (int row = 0; parsed && rest; row++) {
        parsed = parse_row(&draft, row, strsep(&rest, "\n"), error);
    }
    if (parsed) {
        memcpy(plan_at(plan, storey, 0, 0), draft.grid.items, plan_storey_size(plan));
    }
    plan_free(&draft);
    free(rows);
    return parsed;
}

bool citymark_plan_set_storey(citymark_plan *plan, int storey, const char *text,
                              citymark_error *error) {
    Error cause = {0};
    return report(check_cell(&plan->entry.plan, storey, 0, 0, &cause) &&
                      parse_storey(&plan->entry.plan, storey, text, &cause),
                  &cause, error);
}

static citymark_room public_room(const Rooms *rooms, const Room *room, int (*cells)[2]) {
    size_t count = 0;
    for (int z = room->z0; z < room->z1; z++) {
        for (int x = room->x0; x < room->x1; x++) {
            if (room_at(rooms, room->storey, x, z) == room) {
                cells[count][0] = x;
                cells[count++][1] = z;
            }
        }
    }
    return (citymark_room){room->storey,
                           {room->x0, room->z0, room->x1 - room->x0, room->z1 - room->z0},
                           (const int(*)[2])cells,
                           count,
                           room->reachable};
}

bool citymark_plan_visit_rooms(const citymark_plan *plan, citymark_room_visitor visit,
                               void *context, citymark_error *error) {
    Error cause = {0};
    Rooms rooms = {0};
    int(*cells)[2] = malloc(MAX_LOT_CELLS * MAX_LOT_CELLS * sizeof *cells);
    Plan lived_in = plan->entry.plan; // a nave is the one room of all its storeys
    lived_in.floors = plan_nave_storeys(&lived_in, &plan->entry.look) > 1 ? 1 : lived_in.floors;
    bool found = cells && rooms_find(&rooms, &lived_in);
    for (size_t i = 0; found && i < rooms.list.count; i++) {
        citymark_room room = public_room(&rooms, &rooms.list.items[i], cells);
        if (!visit(context, &room)) {
            break;
        }
    }
    rooms_free(&rooms);
    free(cells);
    return report(found || fail_memory(&cause), &cause, error);
}

const char *citymark_plan_style(const citymark_plan *plan) {
    return STYLES[plan->entry.look.style].name;
}

const char *citymark_plan_colour(const citymark_plan *plan) {
    return COLOURS[plan->entry.look.colour].name;
}

bool citymark_plan_set_look(citymark_plan *plan, const char *style, const char *colour,
                            citymark_error *error) {
    const char *styles[STYLE_COUNT];
    const char *colours[COLOUR_COUNT];
    style_names(styles);
    colour_names(colours);
    Error cause = {0};
    Look *look = &plan->entry.look;
    int style_index = look->style;
    int colour_index = look->colour;
    bool valid =
        (!style || find_name("style", style, styles, STYLE_COUNT, &style_index, &cause)) &&
        (!colour || find_name("colour", colour, colours, COLOUR_COUNT, &colour_index, &cause));
    if (valid) {
        look->style = (uint8_t)style_index;
        look->colour = (uint8_t)colour_index;
    }
    return report(valid, &cause, error);
}

citymark_pose citymark_plan_pose(const citymark_plan *plan) {
    const Entry *entry = &plan->entry;
    return (citymark_pose){.angle = entry->angle,
                           .shift = {entry->shift.x / 100.0, entry->shift.z / 100.0}};
}

bool citymark_plan_set_pose(citymark_plan *plan, const citymark_pose *pose, citymark_error *error) {
    Error cause = {0};
    citymark_pose wanted = pose ? *pose : (citymark_pose){0};
    bool near = fabs(wanted.shift[0]) <= CELL_METRES && fabs(wanted.shift[1]) <= CELL_METRES;
    bool valid = (isfinite(wanted.angle) ||
                  fail(&cause, STATUS_BAD_INPUT, "angle: must be a finite number")) &&
                 (near || fail(&cause, STATUS_BAD_INPUT, "shift: must be within %d m either way",
                               CELL_METRES));
    if (valid) {
        plan->entry.angle = degrees_wrapped(wanted.angle);
        plan->entry.shift =
            (Shift){(int16_t)lround(wanted.shift[0] * 100), (int16_t)lround(wanted.shift[1] * 100)};
    }
    return report(valid, &cause, error);
}

const char *citymark_plan_roof_shape(const citymark_plan *plan) {
    return ROOF_SHAPE_NAMES[plan->entry.look.roof_shape];
}

bool citymark_plan_set_roof_shape(citymark_plan *plan, const char *shape, citymark_error *error) {
    Error cause = {0};
    int index = plan->entry.look.roof_shape;
    bool valid = !shape ||
                 find_name("roof shape", shape, ROOF_SHAPE_NAMES, PLAN_ROOF_SHAPES, &index, &cause);
    plan->entry.look.roof_shape = (uint8_t)index;
    return report(valid, &cause, error);
}
