#include "layout/metro/answers.h"

#include "base/numbers.h"
#include "building/massing.h"
#include "layout/metro/looks.h"

// A building is drawn from its front: see FrontSpan.
typedef struct Design {
    RandomStream random;
    BuildingBrief brief;
    int width, depth, floors;
    int door;       // its cell along the front
    int windows[2]; // in eight bays of the front, and of the sides, at the usual --windows
    Building *building;
} Design;

static Block block_of(const Design *design, FrontSpan span, int floors) {
    Lot lot = design->building->lot;
    CellRect cells =
        rect_from_front((CellRect){0, 0, lot.width, lot.depth}, design->brief.front, span);
    return (Block){(uint8_t)cells.x, (uint8_t)cells.z, (uint8_t)(cells.x + cells.width),
                   (uint8_t)(cells.z + cells.depth), (uint8_t)floors};
}

static void add_block(Design *design, FrontSpan span, int floors) {
    Massing *massing = &design->building->massing;
    massing->blocks[massing->block_count++] = block_of(design, span, floors);
}

// The lot, less some cells at both ends of the front and of the sides.
static FrontSpan inset(const Design *design, int along, int away) {
    return (FrontSpan){along, design->width - along, away, design->depth - away};
}

static void add_crown(Design *design, Crown crown, FrontSpan span) {
    Block cells = block_of(design, span, 0);
    design->building->look.crown = (uint8_t)crown;
    design->building->look.roof = (RoofStructure){cells.x0, cells.z0, cells.x1, cells.z1};
}

// The middle of a span, as a square of at most this side.
static FrontSpan middle_of(FrontSpan span, int side) {
    side = min_int(side, min_int(span.u1 - span.u0, span.v1 - span.v0));
    int u = (span.u0 + span.u1 - side) / 2, v = (span.v0 + span.v1 - side) / 2;
    return (FrontSpan){u, u + side, v, v + side};
}

// A shaft that rises from a podium, or from two set-backs. Returns the shaft.
static FrontSpan add_shaft(Design *design, int side, bool set_backs) {
    int along = max_int((design->width - side) / 2, design->width >= 7);
    int away = max_int((design->depth - side) / 2, design->depth >= 7);
    if (design->floors < 8 || along + away == 0) {
        add_block(design, inset(design, 0, 0), design->floors);
        return inset(design, 0, 0);
    }
    FrontSpan shaft = inset(design, along, away);
    add_block(design, shaft, design->floors);
    if (set_backs && max_int(along, away) >= 2) {
        add_block(design, inset(design, along / 2, away / 2),
                  design->floors * roll(&design->random, 62, 80) / 100);
    }
    int share = set_backs ? roll(&design->random, 18, 45) : roll(&design->random, 8, 18);
    add_block(design, inset(design, 0, 0), max_int(design->floors * share / 100, 2));
    return shaft;
}

static void design_tower(Design *design) {
    bool deco = design->building->look.style == STYLE_DECO;
    FrontSpan top = inset(design, 0, 0);
    if (!deco && roll_chance(&design->random, 35)) {
        add_block(design, top, design->floors);
    } else {
        top = add_shaft(design, deco ? 6 : roll(&design->random, 8, 14), deco);
    }
    int side = min_int(top.u1 - top.u0, top.v1 - top.v0), chance = roll(&design->random, 0, 99);
    bool tall = design->floors >= 22;
    if (tall && deco && chance < 70) {
        add_crown(design, chance < 45 ? CROWN_PYRAMID : CROWN_STEPS, middle_of(top, side - 2));
    } else if (side >= 4) {
        add_crown(design, tall && chance < 25 ? CROWN_MAST : CROWN_PLANT, middle_of(top, side / 2));
    }
}

static void design_landmark(Design *design) {
    static const Crown CROWNS[LANDMARKS] = {CROWN_STEPS, CROWN_PYRAMID, CROWN_MAST};
    int index = (int)design->brief.kind - KIND_TALLEST;
    FrontSpan shaft = add_shaft(design, 10, index != 1);
    add_crown(design, CROWNS[index], index == 1 ? shaft : middle_of(shaft, 8));
}

static void add_chimney(Design *design, int percent, int row) {
    int cell = roll_chance(&design->random, 50) ? 0 : design->width - 1;
    if (roll_chance(&design->random, percent)) {
        add_crown(design, CROWN_CHIMNEY, (FrontSpan){cell, cell + 1, row, row + 1});
    }
}

// A gabled roof whose ridge follows the street, or else runs back from it.
static void add_gables(Design *design, bool along_street) {
    Lot lot = design->building->lot;
    bool along_z = (design->brief.front < FACING_POS_Z) == along_street;
    design->building->look.roof_shape = ROOF_GABLED;
    design->building->look.ridge_across = along_z != (lot.depth > lot.width);
}

static void design_terraced(Design *design) {
    BuildingKind kind = design->brief.kind;
    add_block(design, inset(design, 0, 0), design->floors);
    design->windows[1] = design->brief.free_standing ? 7 : 0;
    if (kind == KIND_FLATS && roll_chance(&design->random, design->brief.palette % 2 ? 75 : 30)) {
        if (min_int(design->width, design->depth) >= 4) {
            add_crown(design, CROWN_PLANT, middle_of(inset(design, 0, 0), 2));
        }
        return;
    }
    bool gable_in_front =
        kind == KIND_OLD_HOUSE && design->width <= 3 && roll_chance(&design->random, 55);
    add_gables(design, !gable_in_front);
    add_chimney(design, gable_in_front || design->depth > 4 ? 0 : 60, design->depth / 2);
}

// A box, a box with a lower wing beside it, or a box with a gabled wing before it.
static void design_house(Design *design) {
    int width = design->width, depth = design->depth;
    bool hipped = roll_chance(&design->random, design->brief.palette % 3 == 0 ? 65 : 25);
    design->building->look.roof_shape = hipped ? ROOF_HIPPED : ROOF_GABLED;
    design->windows[1] = 5;
    if (depth >= 5 && width >= 2 * MIN_WING) {
        int first = roll_chance(&design->random, 50) ? 0 : width - MIN_WING;
        add_block(design, (FrontSpan){0, width, MIN_WING, depth}, design->floors);
        add_block(design, (FrontSpan){first, first + MIN_WING, 0, MIN_WING}, design->floors);
        design->door = first + (first == 0);
    } else if (width >= 5 && depth >= MIN_WING && design->floors > 1) {
        add_block(design, (FrontSpan){0, width - MIN_WING, 0, depth}, design->floors);
        add_block(design, (FrontSpan){width - MIN_WING, width, 0, depth}, 1);
        design->door = 1;
    } else {
        add_block(design, inset(design, 0, 0), design->floors);
        add_chimney(design, 55, depth / 2);
    }
}

static void design_shed(Design *design) {
    add_block(design, inset(design, 0, 0), design->floors);
    design->windows[0] = design->windows[1] = design->building->look.style == STYLE_SHED ? 4 : 6;
    design->building->look.roof_shape = roll_chance(&design->random, 70) ? ROOF_GABLED : ROOF_FLAT;
    if (design->building->look.style != STYLE_SHED && roll_chance(&design->random, 50)) {
        add_crown(design, CROWN_STACK, (FrontSpan){0, 1, design->depth - 1, design->depth});
    }
}

static void design_church(Design *design) {
    enum { TOWER = 3, NAVE_FLOORS = 4 };
    design->building->look.roof_shape = ROOF_HIPPED;
    design->windows[0] = design->windows[1] = 4;
    FrontSpan tower = inset(design, 0, 0);
    if (design->width >= TOWER && design->depth >= 2 * TOWER && design->floors > NAVE_FLOORS) {
        int first = (design->width - TOWER) / 2;
        tower = (FrontSpan){first, first + TOWER, 0, TOWER};
        add_block(design, tower, design->floors);
        add_block(design, (FrontSpan){0, design->width, TOWER, design->depth}, NAVE_FLOORS);
        design->door = first + 1;
    } else {
        add_block(design, tower, design->floors);
    }
    add_crown(design, CROWN_SPIRE, middle_of(tower, TOWER));
}

static void design_hall(Design *design) {
    add_block(design, inset(design, 0, 0), design->floors);
    design->building->look.roof_shape = ROOF_HIPPED;
    add_crown(design, CROWN_DOME, middle_of(inset(design, 0, 0), 5));
}

// --windows scales what each kind has of its own, up to every bay at 1.
static uint8_t design_rhythm(Design *design, int usual, int windows_ppm) {
    int windows =
        windows_ppm <= METRO_WINDOWS_PPM
            ? (usual * windows_ppm + roll(&design->random, 0, METRO_WINDOWS_PPM - 1)) /
                  METRO_WINDOWS_PPM
            : usual + (8 - usual) * (windows_ppm - METRO_WINDOWS_PPM) / (PPM - METRO_WINDOWS_PPM);
    return usual == 0 ? 0 : roll_rhythm(&design->random, windows, false, 0);
}

void metro_building(const CityOptions *options, PlacedLot placed, Building *building) {
    static void (*const DESIGNERS[KIND_COUNT])(Design *) = {
        [KIND_TOWER] = design_tower,
        [KIND_TALLEST] = design_landmark,
        [KIND_SECOND_TALLEST] = design_landmark,
        [KIND_THIRD_TALLEST] = design_landmark,
        [KIND_OLD_HOUSE] = design_terraced,
        [KIND_FLATS] = design_terraced,
        [KIND_ROW_HOUSE] = design_terraced,
        [KIND_HOUSE] = design_house,
        [KIND_SHED] = design_shed,
        [KIND_CHURCH] = design_church,
        [KIND_HALL] = design_hall,
    };
    static const uint8_t USES[KIND_COUNT] = {
        [KIND_TOWER] = USE_OFFICE,
        [KIND_TALLEST] = USE_OFFICE,
        [KIND_SECOND_TALLEST] = USE_OFFICE,
        [KIND_THIRD_TALLEST] = USE_OFFICE,
        [KIND_OLD_HOUSE] = USE_FLATS,
        [KIND_FLATS] = USE_FLATS,
        [KIND_ROW_HOUSE] = USE_HOUSE,
        [KIND_HOUSE] = USE_HOUSE,
        [KIND_SHED] = USE_INDUSTRY,
        [KIND_CHURCH] = USE_WORSHIP,
        [KIND_HALL] = USE_CIVIC,
    };
    Lot lot = placed.lot;
    BuildingBrief brief = brief_of(placed);
    *building =
        (Building){.lot = lot,
                   .look = {.ornate = true, .furnished = true, .use = USES[brief.kind] & 0x3FU},
                   .order = placed.order};
    CellRect cells = {0, 0, lot.width, lot.depth};
    Design design = {.random = lot_random(options->seed, lot, RANDOM_MASSING),
                     .brief = brief,
                     .width = front_length(cells, brief.front),
                     .depth = front_depth(cells, brief.front),
                     .floors = lot.floors,
                     .door = front_length(cells, brief.front) / 2,
                     .windows = {8, 8},
                     .building = building};
    choose_look(&design.random, brief, &building->look);
    DESIGNERS[brief.kind](&design);

    Massing *massing = &building->massing;
    Block door = block_of(&design, (FrontSpan){design.door, design.door + 1, 0, 1}, 1);
    massing->entrance_x = door.x0;
    massing->entrance_z = door.z0;
    massing->entrance_facing = (uint8_t)brief.front;
    bool front_along_x = brief.front >= FACING_POS_Z;
    massing->windows_x =
        design_rhythm(&design, design.windows[!front_along_x], options->windows_ppm);
    massing->windows_z =
        design_rhythm(&design, design.windows[front_along_x], options->windows_ppm);
}
