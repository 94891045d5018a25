#include "building/massing.h"

#include "base/array.h"
#include "base/numbers.h"
#include "building/random.h"

typedef struct DraftBlock {
    int from[2], to[2]; // along the front, and away from it
    int floors;
} DraftBlock;

// A shape is drafted with its front at z = 0, then turned and mirrored onto its lot.
typedef struct Draft {
    RandomStream random;
    int width, depth, floors;
    DraftBlock blocks[MAX_BLOCKS];
    int count;
} Draft;

static void add_block(Draft *draft, int x0, int z0, int x1, int z1, int floors) {
    draft->blocks[draft->count++] = (DraftBlock){{x0, z0}, {x1, z1}, floors};
}

// Between two shares of a length, in percent, and no less than a wing.
static int roll_part(Draft *draft, int length, int from, int to) {
    int part = roll(&draft->random, length * from, length * to) / 100;
    return max_int(part, MIN_WING);
}

// Half of all wings are as tall as the core, and the rest step down.
static int roll_wing_floors(Draft *draft) {
    int lowest = (draft->floors + 2) / 3;
    return min_int(roll(&draft->random, lowest, 2 * draft->floors - lowest), draft->floors);
}

static void shape_block(Draft *draft) {
    add_block(draft, 0, 0, draft->width, draft->depth, draft->floors);
}

// Makes the core a bar along the front, and returns its depth.
static int add_front_bar(Draft *draft) {
    int bar = roll_part(draft, draft->depth, 40, 62);
    add_block(draft, 0, 0, draft->width, bar, draft->floors);
    return bar;
}

static void shape_l(Draft *draft) {
    int bar = add_front_bar(draft);
    int wing = roll_part(draft, draft->width, 38, 60);
    add_block(draft, 0, bar, wing, draft->depth, roll_wing_floors(draft));
}

static void shape_t(Draft *draft) {
    int bar = add_front_bar(draft);
    int side = roll_part(draft, draft->width, 24, 36);
    add_block(draft, side, bar, draft->width - side, draft->depth, roll_wing_floors(draft));
}

static void shape_u(Draft *draft) {
    int bar = add_front_bar(draft);
    int wing = roll_part(draft, draft->width, 27, 38);
    int floors = roll_wing_floors(draft);
    add_block(draft, 0, bar, wing, draft->depth, floors);
    add_block(draft, draft->width - wing, bar, draft->width, draft->depth, floors);
}

// A bar across the middle of the lot, with a wing before it and one behind.
static void add_crossed_bar(Draft *draft, int front_x0, int back_x0, int wing_width) {
    int arm = roll_part(draft, draft->depth, 18, 32), back = draft->depth - arm;
    int floors = roll_wing_floors(draft);
    add_block(draft, 0, arm, draft->width, back, draft->floors);
    add_block(draft, front_x0, 0, front_x0 + wing_width, arm, floors);
    add_block(draft, back_x0, back, back_x0 + wing_width, draft->depth, floors);
}

static void shape_cross(Draft *draft) {
    int side = roll_part(draft, draft->width, 18, 32);
    add_crossed_bar(draft, side, side, draft->width - 2 * side);
}

static void shape_z(Draft *draft) {
    int wing = roll_part(draft, draft->width, 45, 65);
    add_crossed_bar(draft, 0, draft->width - wing, wing);
}

// Tiers that draw in from all four sides.
static void shape_set_backs(Draft *draft) {
    int narrow = min_int(draft->width, draft->depth);
    int step = 1 + (narrow >= 14), tiers = narrow >= 8 && draft->floors >= 7 ? 3 : 2;
    for (int tier = tiers - 1, floors = draft->floors; tier >= 0; tier--) {
        int inset = tier * step;
        add_block(draft, inset, inset, draft->width - inset, draft->depth - inset, floors);
        floors -= roll(&draft->random, 1, max_int(floors / 3, 1));
    }
}

// Terraces that step down towards the front.
static void shape_terraces(Draft *draft) {
    int tiers = draft->depth >= 9 && draft->floors >= 5 ? 3 : 2;
    int step = roll_part(draft, draft->depth, 30 / tiers, 80 / tiers);
    int drop = roll(&draft->random, 1, max_int(draft->floors / (tiers + 1), 1));
    for (int tier = 0; tier < tiers; tier++) {
        add_block(draft, 0, (tiers - 1 - tier) * step, draft->width, draft->depth,
                  draft->floors - tier * drop);
    }
}

static void shape_tower(Draft *draft) {
    int width = roll_part(draft, draft->width, 50, 75);
    int depth = roll_part(draft, draft->depth, 50, 75);
    int x = (draft->width - width) * roll(&draft->random, 1, 2) / 2;
    int z = (draft->depth - depth + 1) / 2;
    add_block(draft, x, z, x + width, z + depth, draft->floors);
    int podium = roll(&draft->random, 1, clamp_int(draft->floors / 4, 1, 6));
    add_block(draft, 0, 0, draft->width, draft->depth, podium);
}

typedef struct MassingShape {
    void (*draw)(Draft *draft);
    int width, depth, floors; // the least that it needs
} MassingShape;

// Listed as often as they should appear. One that the lot is too small for becomes a block.
static const MassingShape SHAPES[] = {
    {shape_block, 1, 1, 1},    {shape_block, 1, 1, 1},     {shape_l, 4, 4, 1},
    {shape_l, 4, 4, 1},        {shape_l, 4, 4, 1},         {shape_t, 6, 4, 1},
    {shape_u, 7, 5, 1},        {shape_u, 7, 5, 1},         {shape_cross, 7, 7, 1},
    {shape_z, 6, 7, 1},        {shape_set_backs, 5, 5, 4}, {shape_set_backs, 5, 5, 4},
    {shape_terraces, 2, 5, 2}, {shape_terraces, 2, 5, 2},  {shape_tower, 5, 5, 5},
    {shape_tower, 5, 5, 5},
};

// One of the eight ways to put a draft on its lot. They are equally likely, so that a branch on one
// would often be mispredicted; hence the arithmetic below.
typedef struct Orientation {
    int turned;      // 1 if the front runs along z
    int mirrored[2]; // along the front, and away from it
} Orientation;

static Block pose_block(const DraftBlock *block, const Draft *draft, Orientation pose) {
    int along = (draft->width - block->from[0] - block->to[0]) * pose.mirrored[0];
    int away = (draft->depth - block->from[1] - block->to[1]) * pose.mirrored[1];
    int from[2] = {block->from[0] + along, block->from[1] + away};
    int to[2] = {block->to[0] + along, block->to[1] + away};
    int x = pose.turned, z = 1 - pose.turned;
    return (Block){(uint8_t)from[x], (uint8_t)from[z], (uint8_t)to[x], (uint8_t)to[z],
                   (uint8_t)block->floors};
}

// In the middle of the first block that stands on the front.
static void place_entrance(const Draft *draft, Orientation pose, Massing *massing) {
    int behind = draft->blocks[0].from[1] > 0;
    const DraftBlock *front = &draft->blocks[behind + (behind & (draft->blocks[1].from[1] > 0))];
    int middle = (front->from[0] + front->to[0]) / 2;
    Block cell = pose_block(&(DraftBlock){{middle, 0}, {middle + 1, 1}, 1}, draft, pose);
    massing->entrance_x = cell.x0;
    massing->entrance_z = cell.z0;
    static const uint8_t facings[2][2] = {{FACING_NEG_Z, FACING_POS_Z},
                                          {FACING_NEG_X, FACING_POS_X}};
    massing->entrance_facing = facings[pose.turned][pose.mirrored[1]];
}

static void generate_massing(RandomStream *random, Lot lot, Massing *massing) {
    int way = roll(random, 0, 7), sides[2] = {lot.width, lot.depth};
    Orientation pose = {way & 1, {way >> 1 & 1, way >> 2}};
    int choice = roll(random, 0, (int)COUNT_OF(SHAPES) - 1);
    Draft draft = {.random = *random,
                   .width = sides[pose.turned],
                   .depth = sides[1 - pose.turned],
                   .floors = lot.floors};
    const MassingShape *shape = &SHAPES[choice];
    int spare = (draft.width - shape->width) | (draft.depth - shape->depth) |
                (draft.floors - shape->floors);
    SHAPES[choice * (spare >= 0)].draw(&draft);
    *random = draft.random;

    place_entrance(&draft, pose, massing);
    massing->block_count = (uint8_t)draft.count;
    for (int i = 0; i < draft.count; i++) {
        massing->blocks[i] = pose_block(&draft.blocks[i], &draft, pose);
    }
}

// Most roofs with room for one get a plant room, clear of the parapet.
static RoofStructure generate_roof(RandomStream *random, const Block *core) {
    int width = max_int(core->x1 - core->x0, 3), depth = max_int(core->z1 - core->z0, 3);
    int least = min_int(min_int(core->x1 - core->x0, core->z1 - core->z0), core->floors);
    int wanted = roll_chance(random, 85) & (least >= 3);
    int room_width = roll(random, 1 + width / 8, width / 3);
    int room_depth = roll(random, 1 + depth / 8, depth / 3);
    int x = core->x0 + roll(random, 1, width - 1 - room_width);
    int z = core->z0 + roll(random, 1, depth - 1 - room_depth);
    return (RoofStructure){(uint8_t)(x * wanted), (uint8_t)(z * wanted),
                           (uint8_t)((x + room_width) * wanted),
                           (uint8_t)((z + room_depth) * wanted)};
}

void generate_building(const CityOptions *options, Lot lot, Building *building) {
    RandomStream random = lot_random(options->seed, lot, RANDOM_MASSING);
    *building = (Building){.lot = lot};
    generate_massing(&random, lot, &building->massing);
    building->look.roof = generate_roof(&random, &building->massing.blocks[0]);
    generate_facade(random, options->windows_ppm, building);
}
