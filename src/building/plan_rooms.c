// Each storey draws a net of lines, then shares the net's cells out among its rooms: a block of
// cells that must hold several rooms is parted along a line, and one that must hold one is joined.
// Every parting wall gets a door, so all rooms reach each other without a search.
#include "building/outline.h"

#include "base/numbers.h"
#include "building/random.h"

enum { AXIS_X, AXIS_Z };
enum { LONG_WALL = 8 }; // cells; it gets a second door

// Cells from[axis] <= c < to[axis].
typedef struct CellBlock {
    int from[2], to[2];
} CellBlock;

typedef struct StoreyDraft {
    RandomStream random;
    uint8_t *grid;
    size_t step[2];  // bytes from a post to the next edge along each axis
    uint64_t net[2]; // bit c: a line crosses this axis at the low side of cell c
    // The lines that would pass too near the stairs to leave a way round them.
    uint64_t barred[2];
    int stairs[2]; // the cell, or off the grid
} StoreyDraft;

static CellBlock block_area(Block block) {
    return (CellBlock){{block.x0, block.z0}, {block.x1, block.z1}};
}

static int area_length(CellBlock area, int axis) {
    return area.to[axis] - area.from[axis];
}

static int area_cells(CellBlock area) {
    return area_length(area, AXIS_X) * area_length(area, AXIS_Z);
}

// Bits for the cell lines strictly between two others.
static uint64_t lines_between(int from, int to) {
    return (~0ULL >> (64 - to)) & (~1ULL << from);
}

static uint64_t lines_within(const StoreyDraft *storey, CellBlock area, int axis) {
    return storey->net[axis] & lines_between(area.from[axis], area.to[axis]);
}

static int net_cells(const StoreyDraft *storey, CellBlock area) {
    return (__builtin_popcountll(lines_within(storey, area, AXIS_X)) + 1) *
           (__builtin_popcountll(lines_within(storey, area, AXIS_Z)) + 1);
}

// The set bit nearest to `wanted`.
static int nearest_line(uint64_t lines, int wanted) {
    uint64_t above = lines >> wanted, below = lines << (63 - wanted);
    int up = above ? __builtin_ctzll(above) : 64, down = below ? __builtin_clzll(below) : 64;
    return up <= down ? wanted + up : wanted - down;
}

// Adds a random line across the area, where the net is coarsest. False if the net is full.
static bool add_line(StoreyDraft *storey, CellBlock area) {
    uint64_t open[2];
    int lines[2];
    for (int axis = AXIS_X; axis <= AXIS_Z; axis++) {
        open[axis] = lines_between(area.from[axis], area.to[axis]) & ~storey->net[axis] &
                     ~storey->barred[axis];
        lines[axis] = __builtin_popcountll(lines_within(storey, area, axis)) + 1;
    }
    int axis =
        area_length(area, AXIS_Z) * lines[AXIS_X] > area_length(area, AXIS_X) * lines[AXIS_Z];
    axis = open[axis] ? axis : !axis;
    if (!open[axis]) {
        return false;
    }
    // Lines that leave no strip one cell wide come first.
    uint64_t taken = storey->net[axis] | 1ULL << area.from[axis];
    uint64_t roomy = open[axis] & ~(taken << 1 | taken >> 1 | 1ULL << (area.to[axis] - 1));
    int wanted = roll(&storey->random, area.from[axis] + 1, area.to[axis] - 1);
    storey->net[axis] |= 1ULL << nearest_line(roomy ? roomy : open[axis], wanted);
    return true;
}

// Builds a wall across `axis` at `line`, from one side of the area to the other, with a door.
static void build_wall(StoreyDraft *storey, CellBlock area, int axis, int line) {
    int along = !axis, from = area.from[along], length = area_length(area, along);
    size_t step = 2 * storey->step[along];
    uint8_t *edges =
        storey->grid + 2 * (size_t)line * storey->step[axis] + (size_t)from * step + step / 2;
    for (size_t i = 0; i < (size_t)length; i++) {
        edges[i * step] = EDGE_PLAIN;
    }
    // A door beside the stairs would open onto a flight.
    bool touches_stairs = storey->stairs[axis] == line || storey->stairs[axis] == line - 1;
    int blocked = touches_stairs ? storey->stairs[along] - from : -1;
    int doors = 1 + (length >= LONG_WALL);
    for (int i = 0; i < doors; i++) {
        int door = roll(&storey->random, length * i / doors, length * (i + 1) / doors - 1);
        if (door == blocked) {
            door += door > 0 ? -1 : 1;
        }
        edges[(size_t)door * step] = EDGE_DOOR;
    }
}

// The area holds at least as many net cells as rooms.
static void make_rooms(StoreyDraft *storey, CellBlock area, int rooms) {
    while (rooms > 1) {
        int axis = area_length(area, AXIS_Z) > area_length(area, AXIS_X);
        axis = lines_within(storey, area, axis) ? axis : !axis;
        int length = area_length(area, axis);
        int wanted = area.from[axis] + roll(&storey->random, length / 3, length * 2 / 3);
        int line = nearest_line(lines_within(storey, area, axis), wanted);
        build_wall(storey, area, axis, line);

        CellBlock low = area;
        low.to[axis] = area.from[axis] = line;
        int share = (rooms * area_length(low, axis) + length / 2) / length;
        share = clamp_int(share, max_int(rooms - net_cells(storey, area), 1),
                          min_int(net_cells(storey, low), rooms - 1));
        make_rooms(storey, low, share);
        rooms -= share;
    }
}

static void join_wing(StoreyDraft *storey, CellBlock core, CellBlock wing) {
    CellBlock shared;
    for (int axis = AXIS_X; axis <= AXIS_Z; axis++) {
        shared.from[axis] = max_int(core.from[axis], wing.from[axis]);
        shared.to[axis] = min_int(core.to[axis], wing.to[axis]);
    }
    int axis = area_length(shared, AXIS_Z) == 0;
    build_wall(storey, shared, axis, shared.from[axis]);
}

// Within the range, small storeys tend to few rooms and large ones to many.
static int roll_room_count(RandomStream *random, Range range, int cells) {
    int most = clamp_int(cells / 3, range.min, range.max);
    return roll(random, clamp_int(cells / 24, range.min, (range.min + most) / 2), most);
}

// The massing's own lines, then random ones until there are cells to spare for joining.
static void draw_net(StoreyDraft *storey, const CellBlock *areas, int count, const int *rooms) {
    storey->net[AXIS_X] = storey->net[AXIS_Z] = 0;
    for (int i = 0; i < count; i++) {
        for (int axis = AXIS_X; axis <= AXIS_Z; axis++) {
            storey->net[axis] |= 1ULL << areas[i].from[axis] | 2ULL << (areas[i].to[axis] - 1);
        }
    }
    for (int i = 0; i < count; i++) {
        int wanted = rooms[i] + (rooms[i] - 1) / 2;
        while (net_cells(storey, areas[i]) < wanted && add_line(storey, areas[i])) {
        }
    }
}

static void divide_storey(StoreyDraft *storey, StoreyBlocks blocks, Range room_range) {
    CellBlock areas[MAX_BLOCKS] = {0};
    int cells = 0;
    for (int i = 0; i < blocks.count; i++) {
        areas[i] = block_area(blocks.blocks[i]);
        cells += area_cells(areas[i]);
    }
    // Each block is at least one room, and the others go by area.
    int rooms[MAX_BLOCKS];
    int spare = max_int(roll_room_count(&storey->random, room_range, cells) - blocks.count, 0);
    for (int i = 0; i < blocks.count; i++) {
        int extra = spare * area_cells(areas[i]) / max_int(cells, 1);
        rooms[i] = 1 + extra;
        spare -= extra;
        cells -= area_cells(areas[i]);
    }
    draw_net(storey, areas, blocks.count, rooms);
    for (int i = 0; i < blocks.count; i++) {
        make_rooms(storey, areas[i], min_int(rooms[i], net_cells(storey, areas[i])));
        if (i > 0) {
            join_wing(storey, areas[0], areas[i]);
        }
    }
}

// The stairs take a corner of the core, away from the entrance. The cells next to them stay in
// their room, which therefore has a way round them on every storey.
static void place_stairs(StoreyDraft *storey, const Massing *massing) {
    CellBlock core = block_area(massing->blocks[0]);
    int entrance[2] = {massing->entrance_x, massing->entrance_z};
    for (int axis = AXIS_X; axis <= AXIS_Z; axis++) {
        int low = core.from[axis], high = core.to[axis] - 1;
        bool at_high = roll_chance(&storey->random, 50);
        if (entrance[axis] == (at_high ? high : low)) {
            at_high = !at_high;
        }
        storey->stairs[axis] = at_high ? high : low;
        storey->barred[axis] = at_high ? 1ULL << high : 2ULL << low;
    }
}

bool generate_plan(const CityOptions *options, const Building *building, Plan *plan) {
    if (!generate_outline(building, plan)) {
        return false;
    }
    if (options->generator >= 2 && building->look.use == USE_WORSHIP) {
        return true; // see plan_nave_storeys
    }
    StoreyDraft storey = {
        .random = lot_random(options->seed, building->lot, RANDOM_PLAN),
        .step = {1, plan_row_size(plan)},
        .stairs = {-MAX_LOT_CELLS, -MAX_LOT_CELLS},
    };
    if (plan->floors > 1) {
        place_stairs(&storey, &building->massing);
    }
    for (int level = 0; level < plan->floors; level++) {
        storey.grid = plan_at(plan, level, 0, 0);
        divide_storey(&storey, storey_blocks(&building->massing, level), options->rooms);
        if (level + 1 < plan->floors) {
            *plan_at(plan, level, 2 * storey.stairs[AXIS_X] + 1, 2 * storey.stairs[AXIS_Z] + 1) =
                CELL_STAIRS;
        }
    }
    return true;
}
