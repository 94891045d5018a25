// A footprint's floors: its typical one, with each storey's windows and stairs.
#include "building/footprint_rooms.h"

// In metres.
static const double ABOVE_GROUND = 0.03, LOWEST_STOREY = 1.95, LOWEST_RAISED_STOREY = 2.5;
static const double DOOR_HEAD = 2.1, WIDEST = 600;

static bool has_no_rooms(const Building *building) {
    const Footprint *footprint = building->footprint;
    const Bounds *bounds = &building->proxy->bounds;
    bool steeple = building->look.use == USE_WORSHIP && footprint->entrance_edge == NO_EDGE;
    return footprint->canopy || footprint->solid || steeple ||
           max_real(bounds->max.x - bounds->min.x, bounds->max.z - bounds->min.z) > WIDEST;
}

RoomLevels room_levels(const Building *building) {
    const Footprint *footprint = building->footprint;
    BuildingUse use = building->look.use;
    Stack stack = footprint_stack(footprint, &STYLES[building->look.style]);
    int lowest = max_int(max_int(footprint->underside, footprint->sunk), footprint->ground_top);
    double clear = lowest / 100.0 + ABOVE_GROUND;
    int row = max_int((int)((100 * clear - stack.origin) / stack.storey_cm), stack.storeys.first);
    row = footprint->entrance_edge == NO_EDGE ? row : max_int(row, footprint->entrance_storey);
    bool hall = use == USE_WORSHIP || use == USE_SHED || stack.storey_cm < 100 * LOWEST_STOREY;
    bool squeezed = clear > stack_level(&stack, row) + 2 * ABOVE_GROUND &&
                    stack_level(&stack, row + 1) - clear < LOWEST_RAISED_STOREY;
    row += squeezed && !hall && row + 1 < stack.storeys.end;

    int rows = stack.storeys.end - row;
    RoomLevels levels = {
        stack, hall ? 1 : rows, row, hall ? rows : 1, max_real(clear, stack_level(&stack, row)),
        hall};
    bool low = stack_level(&stack, row + levels.rows) - levels.first_floor < LOWEST_STOREY;
    levels.storeys = rows < 1 || low || has_no_rooms(building) ? 0 : levels.storeys;
    return levels;
}

double edge_bay_width(const Footprint *footprint, int edge) {
    return xz_length(edge_step(&footprint->polygon, (uint32_t)edge)) / 100 /
           max_int(edge_bays(&footprint->polygon, (uint32_t)edge), 1);
}

double distance_along_edge(const Footprint *footprint, int edge, PointXZ point) {
    return xz_length(xz_step(point, xz_of(footprint->polygon.points[edge]), -0.01));
}

// Those that a stretch of an edge may meet.
static Span bays_between(const Footprint *footprint, int edge, double from, double to) {
    double width = edge_bay_width(footprint, edge);
    return (Span){max_int((int)(from / width), 0),
                  min_int((int)(to / width) + 1, edge_bays(&footprint->polygon, (uint32_t)edge))};
}

static const BayRun *run_of(const RoomLayout *layout, int edge, int bay) {
    return &layout->runs.items[layout->first_runs.items[edge] + bay / MOST_BAYS];
}

int count_openings(const RoomLayout *layout, const Building *building, int edge, double from,
                   double to) {
    const Style *style = &STYLES[building->look.style];
    double width = edge_bay_width(building->footprint, edge);
    Span bays = bays_between(building->footprint, edge, from, to);
    int count = 0;
    for (int bay = bays.first; bay < bays.end; bay++) {
        const BayRun *run = run_of(layout, edge, bay);
        bool glazed = bit_at(run->windows, bay % MOST_BAYS) &&
                      run->first_glazed < layout->levels.stack.storeys.end;
        int widest = max_int(glazed ? max_int(style->window.width, style->ground_window.width) : 0,
                             bit_at(run->doors, bay % MOST_BAYS) ? DOOR_WIDTH_CM + 40 : 0);
        double half = widest * run->stretch / 200, middle = (bay + 0.5) * width;
        count += widest > 0 && middle - half < to && from < middle + half;
    }
    return count;
}

typedef struct FloorDeriver {
    const RoomLayout *layout;
    const Footprint *footprint;
    const Style *style;
    Span rows;
    Floor *floor;
} FloorDeriver;

// A little smaller than the one outside, so that no crack shows between their reveals.
static WallOpening opening_in_row(const FloorDeriver *deriver, const BayRun *run, double middle,
                                  int row, bool door) {
    static const double LAP = 0.01, LEAST_DROP = 0.12;
    const Stack *stack = &deriver->layout->levels.stack;
    Opening size =
        door ? (Opening){DOOR_WIDTH_CM, DOOR_HEIGHT_CM} : style_pane(deriver->style, row == 0);
    double half = size.width * run->stretch / 200 - LAP, scale = stack->storey_cm / CELL_CM / 100;
    double foot = stack_level(stack, row) - deriver->floor->level;
    double sill = foot + (door ? 0 : (CELL_CM - size.height) / 2.0 * scale);
    return (WallOpening){door ? OPENING_DOOR : OPENING_WINDOW,
                         middle - half,
                         middle + half,
                         door && sill < -LEAST_DROP ? sill : max_real(sill + (door ? 0 : LAP), 0),
                         min_real(sill + size.height * scale - LAP, deriver->floor->ceiling),
                         foot + TRANSOM_CM * scale,
                         NO_ROOM};
}

static bool add_bay(const FloorDeriver *deriver, const FloorWall *wall, const BayRun *run, int bit,
                    double middle) {
    const Footprint *footprint = deriver->footprint;
    bool added = true, lowest = deriver->floor->storey == 0;
    for (int row = lowest ? min_int(footprint->entrance_storey, deriver->rows.first)
                          : deriver->rows.first;
         added && row < deriver->rows.end; row++) {
        bool door = bit_at(row_doors(run, footprint, row), bit);
        WallOpening opening = opening_in_row(deriver, run, middle, row, door);
        bool window = row >= deriver->rows.first && opening.head > opening.sill &&
                      opening.from >= wall->start && opening.to <= wall->end &&
                      bit_at(row_windows(run, footprint, deriver->style, row), bit);
        added = !(door || window) || floor_add_opening(deriver->floor, opening);
    }
    return added;
}

static bool add_facade_openings(const FloorDeriver *deriver, const FloorWall *wall, int edge) {
    double start = distance_along_edge(deriver->footprint, edge, wall->from);
    double width = edge_bay_width(deriver->footprint, edge);
    Span bays = bays_between(deriver->footprint, edge, start, start + wall->length);
    bool added = true;
    for (int bay = bays.first; added && bay < bays.end; bay++) {
        double middle = (bay + 0.5) * width - start;
        added = middle <= 0 || middle >= wall->length ||
                add_bay(deriver, wall, run_of(deriver->layout, edge, bay), bay % MOST_BAYS, middle);
    }
    return added;
}

static bool copy_wall(const FloorDeriver *deriver, size_t index) {
    const Floor *typical = &deriver->layout->typical;
    const FloorWall *given = &typical->walls.items[index];
    Floor *floor = deriver->floor;
    FloorWall wall = *given;
    wall.height = floor->height;
    wall.first_opening = (int)floor->openings.count;
    wall.opening_count = 0;
    bool added = array_push(&floor->walls, wall);
    for (int i = 0; added && i < given->opening_count; i++) {
        WallOpening door = *wall_opening(typical, given, i);
        door.head = min_real(DOOR_HEAD, floor->ceiling - 0.1);
        added = floor_add_opening(floor, door);
    }
    return added && (!wall.external || wall.room == NO_ROOM ||
                     add_facade_openings(deriver, &wall, deriver->layout->edges.items[index]));
}

static FloorStairs stairs_on_storey(const StairShaft *shaft, const Floor *floor, int storeys) {
    static const double RISER = 0.175, LEAST_TREAD = 0.17;
    FloorStairs stairs = shaft->stairs;
    bool straight = stairs.rise < 0;
    stairs.up = floor->storey < shaft->highest;
    stairs.down = floor->storey > shaft->lowest;
    if (!straight) {
        stairs.rise = stairs.up && floor->storey + 1 == storeys ? shaft->last_rise : floor->height;
    }
    double climb = straight ? -stairs.rise : stairs.rise / 2;
    stairs.steps = max_int((int)min_real(climb / RISER + 0.5, stairs.run / LEAST_TREAD), 1);
    return stairs;
}

bool footprint_floor(const RoomLayout *layout, const Building *building, int storey, Floor *floor) {
    const RoomLevels *levels = &layout->levels;
    const Footprint *footprint = building->footprint;
    int row = levels->first_row + storey * levels->rows;
    FloorDeriver deriver = {
        layout, footprint, &STYLES[building->look.style], {row, row + levels->rows}, floor};
    double level = storey == 0 ? levels->first_floor : stack_level(&levels->stack, row);
    floor_clear(floor, storey, level, stack_level(&levels->stack, deriver.rows.end) - level);
    if (storey == 0 && footprint->underside == 0 && footprint->sunk == 0) {
        floor->footing = level + building_foundation(building);
    }
    bool made = true;
    for (size_t i = 0; made && i < layout->typical.walls.count; i++) {
        made = copy_wall(&deriver, i);
    }
    for (size_t i = 0; made && i < layout->typical.rooms.count; i++) {
        made = array_push(&floor->rooms, layout->typical.rooms.items[i]);
    }
    for (size_t i = 0; made && i < layout->shafts.count; i++) {
        const StairShaft *shaft = &layout->shafts.items[i];
        made = storey < shaft->lowest || storey > shaft->highest ||
               array_push(&floor->stairs, stairs_on_storey(shaft, floor, levels->storeys));
    }
    if (made) {
        floor_finish(floor);
    }
    return made;
}

bool footprint_walls(const Footprint *footprint, double bottom, double top, int sunk,
                     Floor *floor) {
    const Polygon *polygon = &footprint->polygon;
    floor_clear(floor, -1, bottom, top - bottom);
    for (uint32_t edge = 0; top > bottom && edge < polygon_point_count(polygon); edge++) {
        PointCm from = polygon->points[edge], to = polygon->points[polygon_next(polygon, edge)];
        FloorWall wall = {.from = {from.x / 100.0, from.z / 100.0},
                          .to = {to.x / 100.0, to.z / 100.0},
                          .depth = WALL_CM / 100.0,
                          .height = floor->height,
                          .external = sunk == 0}; // else they enclose nothing
        if ((sunk == 0 || edge_sunk_height(footprint, edge) < sunk) &&
            !floor_add_wall(floor, wall)) {
            return false;
        }
    }
    return true;
}
