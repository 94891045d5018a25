#include "building/plan_proxy.h"

#include "building/cells.h"
#include "building/roof.h"

#include <string.h>

enum { MOST_BOXES = MAX_PROXY_BOXES - MAX_ROOF_BOXES, COARSE_PARTS = 4, RHYTHM_BAYS = 8 };

// What the external walls are like. Index 0 is for walls along x, and 1 for those along z.
typedef struct WallCensus {
    int segments[2][RHYTHM_BAYS], windows[2][RHYTHM_BAYS]; // by their cell's place in the rhythm
    bool open;                                             // a wall is missing
    bool has_door;
    int door_x, door_z;
    Facing door_facing;
} WallCensus;

typedef struct ProxyDraft {
    const Building *building;
    const Plan *plan;
    WallCensus walls;
    uint8_t rhythms[2];
    CellSet *floors, *bare; // by storey: its cells, and those that no box holds yet
    ProxyBox boxes[MAX_PROXY_BOXES];
    int count; // over MOST_BOXES once the plan has proved too broken up
} ProxyDraft;

static void count_walls_of_cell(WallCensus *walls, const Plan *plan, int storey, int x, int z) {
    for (Facing side = FACING_POS_X; side <= FACING_NEG_Z; side++) {
        if (plan_cell(plan, storey, x + facing_step_x(side), z + facing_step_z(side))) {
            continue;
        }
        Edge edge = (Edge)*plan_side(plan, storey, x, z, side);
        int along_z = side < FACING_POS_Z, bay = (along_z ? z : x) % RHYTHM_BAYS;
        walls->open |= edge == EDGE_NONE;
        walls->segments[along_z][bay] += edge != EDGE_DOOR;
        walls->windows[along_z][bay] += edge == EDGE_WINDOW;
        if (edge == EDGE_DOOR && storey == 0 && !walls->has_door) {
            walls->has_door = true;
            walls->door_x = x;
            walls->door_z = z;
            walls->door_facing = side;
        }
    }
}

static WallCensus count_walls(const Plan *plan) {
    WallCensus walls = {0};
    for (int storey = 0; storey < plan->floors; storey++) {
        for (int n = 0; n < plan->width * plan->depth; n++) {
            if (plan_cell(plan, storey, n % plan->width, n / plan->width)) {
                count_walls_of_cell(&walls, plan, storey, n % plan->width, n / plan->width);
            }
        }
    }
    return walls;
}

// The bays that most often have windows, and as many of them as keep the walls' share of glass.
static uint8_t likeliest_rhythm(const int *segments, const int *windows) {
    int glass = 0;
    for (int bay = 0; bay < RHYTHM_BAYS; bay++) {
        glass += windows[bay];
    }
    unsigned rhythm = 0;
    for (;;) {
        int best = -1;
        for (int bay = 0; bay < RHYTHM_BAYS; bay++) {
            if (windows[bay] > 0 && !(rhythm >> bay & 1) &&
                (best < 0 ||
                 (int64_t)windows[bay] * segments[best] > (int64_t)windows[best] * segments[bay])) {
                best = bay;
            }
        }
        if (best < 0 || 2 * glass < segments[best]) {
            return (uint8_t)rhythm;
        }
        rhythm |= 1U << best;
        glass -= segments[best];
    }
}

// NULL if there is no room for it.
static ProxyBox *add_box(ProxyDraft *draft, Block block, int first_storey, bool solid) {
    if (draft->count++ >= MOST_BOXES) {
        return NULL;
    }
    ProxyBox *box = &draft->boxes[draft->count - 1];
    block_proxy(draft->building, block, box);
    box->bottom = (float)(first_storey * CELL_METRES);
    box->solid_top = solid && first_storey == 0 ? box->top : box->bottom;
    box->windows_x = rhythm_from(draft->rhythms[0], block.x0);
    box->windows_z = rhythm_from(draft->rhythms[1], block.z0);
    if (draft->walls.has_door && first_storey == 0) {
        proxy_add_door(box, block, draft->walls.door_x, draft->walls.door_z,
                       draft->walls.door_facing);
    }
    return box;
}

// From the block's top down, for as long as all of it has floor.
static void add_column(ProxyDraft *draft, Block block, bool roofed) {
    int first = block.floors;
    for (; first > 0 && cells_hold(&draft->floors[first - 1], block); first--) {
        cells_remove(&draft->bare[first - 1], block);
    }
    ProxyBox *box = add_box(draft, block, first, !draft->walls.open);
    if (box && roofed) {
        proxy_add_roof(box, &draft->building->look, block);
    }
}

static bool add_floors(ProxyDraft *draft) {
    bool flat = draft->building->look.roof_shape == ROOF_FLAT;
    BlockList roofs = {0};
    bool ok = flat || plan_roofs(draft->plan, &roofs);
    for (size_t i = roofs.count; i-- > 0 && draft->count <= MOST_BOXES;) {
        add_column(draft, roofs.items[i], true);
    }
    array_free(&roofs);
    for (int storey = draft->plan->floors; storey-- > 0;) {
        Block block;
        while (draft->count <= MOST_BOXES &&
               cells_take_rectangle(&draft->bare[storey], &draft->floors[storey], &block)) {
            block.floors = (uint8_t)(storey + 1);
            add_column(draft, block, flat);
        }
    }
    return ok;
}

// Whether a wall with no floor on either side starts at the post at x, z.
static bool stands_free(const Plan *plan, int storey, int x, int z, bool along_z) {
    if (along_z ? z >= plan->depth : x >= plan->width) {
        return false;
    }
    return *plan_at(plan, storey, 2 * x + !along_z, 2 * z + along_z) != EDGE_NONE &&
           !plan_cell(plan, storey, x, z) && !plan_cell(plan, storey, x - along_z, z - !along_z);
}

static void add_free_wall(ProxyDraft *draft, int storey, int x, int z, bool along_z) {
    int end_x = x, end_z = z;
    while (stands_free(draft->plan, storey, end_x, end_z, along_z)) {
        *(along_z ? &end_z : &end_x) += 1;
    }
    Block run = {(uint8_t)x, (uint8_t)z, (uint8_t)end_x, (uint8_t)end_z, (uint8_t)(storey + 1)};
    ProxyBox *box = add_box(draft, run, storey, false);
    if (box) {
        float half = WALL_CM / 200.0F;
        box->x -= half * (along_z ? box->cos : box->sin);
        box->z -= half * (along_z ? -box->sin : box->cos);
        *(along_z ? &box->width : &box->depth) = 2 * half;
        box->style = NO_STYLE;
        box->door_bay = NO_DOOR;
    }
}

static void add_free_walls(ProxyDraft *draft) {
    const Plan *plan = draft->plan;
    int posts = (plan->width + 1) * (plan->depth + 1);
    for (int storey = 0; storey < plan->floors && draft->count <= MOST_BOXES; storey++) {
        for (int n = 0; n < 2 * posts; n++) {
            int x = n / 2 % (plan->width + 1), z = n / 2 / (plan->width + 1);
            bool along_z = n % 2;
            if (stands_free(plan, storey, x, z, along_z) &&
                ((along_z ? z : x) == 0 ||
                 !stands_free(plan, storey, x - !along_z, z - along_z, along_z))) {
                add_free_wall(draft, storey, x, z, along_z);
            }
        }
    }
}

// The least block that holds all the floors and walls in and round some cells.
static Block contents_of(const Plan *plan, Block cells) {
    Block block = {cells.x1, cells.z1, cells.x0, cells.z0, 0};
    for (int storey = 0; storey < plan->floors; storey++) {
        for (int z = cells.z0; z < cells.z1; z++) {
            for (int x = cells.x0; x < cells.x1; x++) {
                if (plan_cell(plan, storey, x, z) || stands_free(plan, storey, x, z, false) ||
                    stands_free(plan, storey, x, z, true) ||
                    stands_free(plan, storey, x, z + 1, false) ||
                    stands_free(plan, storey, x + 1, z, true)) {
                    block = (Block){(uint8_t)min_int(block.x0, x), (uint8_t)min_int(block.z0, z),
                                    (uint8_t)max_int(block.x1, x + 1),
                                    (uint8_t)max_int(block.z1, z + 1), (uint8_t)(storey + 1)};
                }
            }
        }
    }
    return block;
}

static void add_coarse_boxes(ProxyDraft *draft) {
    int width = draft->plan->width, depth = draft->plan->depth;
    for (int n = 0; n < COARSE_PARTS * COARSE_PARTS; n++) {
        int i = n % COARSE_PARTS, j = n / COARSE_PARTS;
        Block part = {(uint8_t)(width * i / COARSE_PARTS), (uint8_t)(depth * j / COARSE_PARTS),
                      (uint8_t)(width * (i + 1) / COARSE_PARTS),
                      (uint8_t)(depth * (j + 1) / COARSE_PARTS), 0};
        Block block = contents_of(draft->plan, part);
        ProxyBox *box = block.floors > 0 ? add_box(draft, block, 0, false) : NULL;
        if (box) {
            proxy_add_roof(box, &draft->building->look, block);
        }
    }
}

static int structure_floors(const ProxyDraft *draft) {
    RoofStructure room = draft->building->look.roof;
    for (int storey = draft->plan->floors; storey-- > 0;) {
        for (int z = room.z0; z < room.z1; z++) {
            for (int x = room.x0; x < room.x1; x++) {
                if (plan_cell(draft->plan, storey, x, z)) {
                    return storey + 1;
                }
            }
        }
    }
    return 0;
}

static bool draw_boxes(ProxyDraft *draft) {
    for (int storey = 0; storey < draft->plan->floors; storey++) {
        cells_of_storey(&draft->floors[storey], draft->plan, storey);
        draft->bare[storey] = draft->floors[storey];
    }
    for (int axis = 0; axis < 2; axis++) {
        draft->rhythms[axis] =
            likeliest_rhythm(draft->walls.segments[axis], draft->walls.windows[axis]);
    }
    if (!add_floors(draft)) {
        return false;
    }
    add_free_walls(draft);
    if (draft->count > MOST_BOXES) {
        draft->count = 0;
        add_coarse_boxes(draft);
    }
    draft->count +=
        roof_structure_proxy(draft->building, structure_floors(draft), draft->boxes + draft->count);
    return true;
}

Proxy *plan_proxy(const Building *building) {
    const Plan *plan = building->edited;
    ProxyDraft draft = {building, plan, count_walls(plan),
                        .floors = malloc(2 * (size_t)plan->floors * sizeof(CellSet))};
    if (!draft.floors) {
        return NULL;
    }
    draft.bare = draft.floors + plan->floors;
    bool drawn = draw_boxes(&draft);
    free(draft.floors);
    size_t bytes = (size_t)draft.count * sizeof(ProxyBox);
    Proxy *proxy = drawn ? malloc(sizeof *proxy + bytes) : NULL;
    if (proxy) {
        *proxy = (Proxy){memcpy(proxy + 1, draft.boxes, bytes), draft.count, lot_extent(building),
                         corner_id(building->lot.x, building->lot.z)};
    }
    return proxy;
}
