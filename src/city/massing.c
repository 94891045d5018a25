#include "city/massing.h"

#include "base/numbers.h"
#include "city/dice.h"
#include "city/facade.h"

// A shape is drafted with its front at z = 0, then turned and mirrored onto its lot.
typedef struct Draft {
    Dice dice;
    int width, depth, floors;
    Massing *massing;
} Draft;

static void add_block(Draft *draft, int x0, int z0, int x1, int z1, int floors) {
    draft->massing->blocks[draft->massing->block_count++] =
        (Block){(uint8_t)x0, (uint8_t)z0, (uint8_t)x1, (uint8_t)z1, (uint8_t)floors};
}

// Between two shares of a length, in percent, and no less than a wing.
static int roll_part(Draft *draft, int length, int from, int to) {
    int part = roll(&draft->dice, length * from, length * to) / 100;
    return max_int(part, MIN_WING);
}

// Half of all wings are as tall as the core, and the rest step down.
static int roll_wing_floors(Draft *draft) {
    int lowest = (draft->floors + 2) / 3;
    return min_int(roll(&draft->dice, lowest, 2 * draft->floors - lowest), draft->floors);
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
        floors -= roll(&draft->dice, 1, max_int(floors / 3, 1));
    }
}

// Terraces that step down towards the front.
static void shape_terraces(Draft *draft) {
    int tiers = draft->depth >= 9 && draft->floors >= 5 ? 3 : 2;
    int step = roll_part(draft, draft->depth, 30 / tiers, 80 / tiers);
    int drop = roll(&draft->dice, 1, max_int(draft->floors / (tiers + 1), 1));
    for (int tier = 0; tier < tiers; tier++) {
        add_block(draft, 0, (tiers - 1 - tier) * step, draft->width, draft->depth,
                  draft->floors - tier * drop);
    }
}

static void shape_tower(Draft *draft) {
    int width = roll_part(draft, draft->width, 50, 75);
    int depth = roll_part(draft, draft->depth, 50, 75);
    int x = (draft->width - width) * roll(&draft->dice, 1, 2) / 2;
    int z = (draft->depth - depth + 1) / 2;
    add_block(draft, x, z, x + width, z + depth, draft->floors);
    int podium = roll(&draft->dice, 1, clamp_int(draft->floors / 4, 1, 6));
    add_block(draft, 0, 0, draft->width, draft->depth, podium);
}

typedef struct Shape {
    void (*draw)(Draft *draft);
    int width, depth, floors; // the least that it needs
} Shape;

// Listed as often as they should appear. One that the lot is too small for becomes a block.
static const Shape SHAPES[] = {
    {shape_block, 1, 1, 1},    {shape_block, 1, 1, 1},     {shape_l, 4, 4, 1},
    {shape_l, 4, 4, 1},        {shape_l, 4, 4, 1},         {shape_t, 6, 4, 1},
    {shape_u, 7, 5, 1},        {shape_u, 7, 5, 1},         {shape_cross, 7, 7, 1},
    {shape_z, 6, 7, 1},        {shape_set_backs, 5, 5, 4}, {shape_set_backs, 5, 5, 4},
    {shape_terraces, 2, 5, 2}, {shape_terraces, 2, 5, 2},  {shape_tower, 5, 5, 5},
    {shape_tower, 5, 5, 5},
};

static Block mirror_block(Block block, const Draft *draft, bool along_x, bool along_z) {
    int x = along_x ? draft->width - block.x1 - block.x0 : 0;
    int z = along_z ? draft->depth - block.z1 - block.z0 : 0;
    return (Block){(uint8_t)(block.x0 + x), (uint8_t)(block.z0 + z), (uint8_t)(block.x1 + x),
                   (uint8_t)(block.z1 + z), block.floors};
}

// The middle cell of the first block that stands on the front.
static Block front_door(const Massing *massing) {
    const Block *block = massing->blocks;
    while (block->z0 > 0) {
        block++;
    }
    uint8_t x = (uint8_t)((block->x0 + block->x1) / 2);
    return (Block){x, 0, (uint8_t)(x + 1), 1, 1};
}

static Block turn_block(Block block, bool turned) {
    return turned ? (Block){block.z0, block.x0, block.z1, block.x1, block.floors} : block;
}

static void generate_massing(Dice *dice, Lot lot, Massing *massing) {
    int pose = roll(dice, 0, 7);
    bool turned = pose & 1, mirror_x = pose & 2, mirror_z = pose & 4;
    const Shape *shape = &SHAPES[roll(dice, 0, sizeof SHAPES / sizeof *SHAPES - 1)];
    Draft draft = {*dice, turned ? lot.depth : lot.width, turned ? lot.width : lot.depth,
                   lot.floors, massing};
    bool fits =
        draft.width >= shape->width && draft.depth >= shape->depth && draft.floors >= shape->floors;
    (fits ? shape : SHAPES)->draw(&draft);
    *dice = draft.dice;

    Block door = turn_block(mirror_block(front_door(massing), &draft, mirror_x, mirror_z), turned);
    massing->entrance_x = door.x0;
    massing->entrance_z = door.z0;
    massing->entrance_facing = (uint8_t)((turned ? FACING_NEG_X : FACING_NEG_Z) - mirror_z);
    for (int i = 0; i < massing->block_count; i++) {
        Block block = mirror_block(massing->blocks[i], &draft, mirror_x, mirror_z);
        massing->blocks[i] = turn_block(block, turned);
    }
}

// Most roofs with room for one get a plant room, clear of the parapet.
static RoofStructure generate_roof(Dice *dice, Block core) {
    int width = core.x1 - core.x0, depth = core.z1 - core.z0;
    if (min_int(width, depth) < 3 || core.floors < 3 || !roll_chance(dice, 85)) {
        return (RoofStructure){0};
    }
    int room_width = roll(dice, 1 + width / 8, width / 3);
    int room_depth = roll(dice, 1 + depth / 8, depth / 3);
    int x = roll(dice, core.x0 + 1, core.x1 - 1 - room_width);
    int z = roll(dice, core.z0 + 1, core.z1 - 1 - room_depth);
    return (RoofStructure){(uint8_t)x, (uint8_t)z, (uint8_t)(x + room_width),
                           (uint8_t)(z + room_depth)};
}

void generate_building(const CityOptions *options, Lot lot, Building *building) {
    Dice dice = lot_dice(options->seed, lot, DICE_MASSING);
    *building = (Building){.lot = lot};
    generate_massing(&dice, lot, &building->massing);
    building->look.roof = generate_roof(&dice, building->massing.blocks[0]);
    generate_facade(dice, options->windows_ppm, building);
}
