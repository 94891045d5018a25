#include "building/crown.h"

#include "building/roof.h"

#include <string.h>

const char *const CROWN_NAMES[CROWN_COUNT] = {"plant", "mast",  "pyramid", "spire",
                                              "dome",  "steps", "chimney", "stack"};

// One box of a crown, centred on its cells, and standing on the one before. Each length is some
// centimetres plus a percentage of the cells' shorter side; a tier with no breadth fills them.
typedef struct TierLength {
    int cm, percent;
} TierLength;

typedef struct Tier {
    TierLength breadth, height, rise;
    RoofShape shape;
    int wall; // a Material, or one of the two below
} Tier;

enum { OWN_WALL = -1, OWN_FACADE = -2, MOST_SIDE_CM = 3000 };

static const Tier CROWNS[CROWN_COUNT][MAX_ROOF_BOXES] = {
    [CROWN_PLANT] = {{.height = {ROOF_STRUCTURE_CM, 0}, .wall = MATERIAL_CONCRETE}},
    [CROWN_MAST] = {{.height = {500, 0}, .wall = OWN_WALL},
                    {{100, 15}, {400, 40}, .wall = MATERIAL_METAL},
                    {{120, 0}, {200, 60}, {900, 90}, ROOF_PYRAMIDAL, MATERIAL_METAL}},
    [CROWN_PYRAMID] = {{.height = {200, 0}, .rise = {0, 85}, ROOF_PYRAMIDAL, OWN_WALL}},
    [CROWN_SPIRE] = {{.height = {330, 0}, .rise = {1500, 110}, ROOF_PYRAMIDAL, OWN_WALL}},
    [CROWN_DOME] = {{.height = {500, 10}, .rise = {0, 60}, ROOF_DOME, OWN_WALL},
                    {{0, 14}, {100, 66}, {0, 30}, ROOF_PYRAMIDAL, OWN_WALL}},
    [CROWN_STEPS] = {{.height = {900, 0}, .wall = OWN_FACADE},
                     {{0, 66}, {900, 0}, .wall = OWN_FACADE},
                     {{0, 36}, {600, 0}, {0, 50}, ROOF_PYRAMIDAL, OWN_WALL},
                     {{150, 0}, {100, 45}, {1200, 70}, ROOF_PYRAMIDAL, MATERIAL_METAL}},
    [CROWN_CHIMNEY] = {{{70, 0}, {380, 0}, .wall = MATERIAL_BRICK}},
    [CROWN_STACK] = {{{260, 0}, {1400, 0}, .wall = MATERIAL_BRICK},
                     {{200, 0}, {2000, 0}, .wall = MATERIAL_BRICK}},
};

static int measure_cm(TierLength measure, int side_cm) {
    return measure.cm + measure.percent * side_cm / 100;
}

static int crown_side_cm(const Look *look) {
    RoofStructure cells = look->roof;
    return min_int(min_int(cells.x1 - cells.x0, cells.z1 - cells.z0) * CELL_CM, MOST_SIDE_CM);
}

static int count_tiers(const Look *look) {
    bool wanted = look->roof.x0 != look->roof.x1 &&
                  (look->crown != CROWN_PLANT || look->roof_shape == ROOF_FLAT);
    int count = 0;
    while (wanted && count < MAX_ROOF_BOXES && CROWNS[look->crown][count].height.cm > 0) {
        count++;
    }
    return count;
}

int crown_height_cm(const Look *look) {
    int side = crown_side_cm(look), level = 0, top = 0;
    for (int i = 0, count = count_tiers(look); i < count; i++) {
        const Tier *tier = &CROWNS[look->crown][i];
        level += measure_cm(tier->height, side);
        top = max_int(top, level + measure_cm(tier->rise, side));
    }
    return top;
}

static void shrink(ProxyBox *box, float along_x, float along_z) {
    box->x += along_x * box->cos + along_z * box->sin;
    box->z += along_z * box->cos - along_x * box->sin;
    box->width -= 2 * along_x;
    box->depth -= 2 * along_z;
}

static void shape_tier(ProxyBox *box, const Tier *tier, const Look *look) {
    int side = crown_side_cm(look);
    float breadth = (float)measure_cm(tier->breadth, side) / 100;
    // A spire covers the pitched roof of its tower.
    float inset = look->crown == CROWN_SPIRE ? 0 : ROOF_STRUCTURE_INSET_CM / 100.0F;
    shrink(box, breadth > 0 ? (box->width - breadth) / 2 : inset,
           breadth > 0 ? (box->depth - breadth) / 2 : inset);
    box->solid_top = box->bottom;
    box->top = box->bottom + (float)measure_cm(tier->height, side) / 100;
    box->on_roof = true;
    box->wall = tier->wall < 0 ? box->wall : (uint16_t)tier->wall;
    box->style = tier->wall == OWN_FACADE ? box->style : NO_STYLE;
    box->windows_x = box->windows_z = tier->wall == OWN_FACADE ? UINT8_MAX : 0;
    if (tier->shape != ROOF_FLAT) {
        Covering covering = roof_covering(look);
        box->roof_shape = (uint8_t)tier->shape;
        box->rise = (float)measure_cm(tier->rise, side) / 100;
        box->roof = (uint16_t)covering.material;
        memcpy(box->roof_tint, COLOURS[covering.colour].rgb, sizeof box->roof_tint);
    }
}

int crown_boxes(const Look *look, const ProxyBox *cells, ProxyBox boxes[MAX_ROOF_BOXES]) {
    int count = count_tiers(look);
    for (int i = 0; i < count; i++) {
        boxes[i] = *cells;
        boxes[i].bottom = i > 0 ? boxes[i - 1].top : cells->top;
        shape_tier(&boxes[i], &CROWNS[look->crown][i], look);
    }
    return count;
}
