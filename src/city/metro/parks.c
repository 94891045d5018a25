#include "city/metro/parks.h"

#include "base/numbers.h"

enum { PATH_CM = 260 };

void scatter_trees(Landscape *land, CellRect cells, int spacing, int percent, GroundRect clear) {
    if (land->far) {
        return;
    }
    int columns = cells.width / spacing, rows = cells.depth / spacing, stray = spacing * 110;
    GroundRect area = area_in_tile(land, cells);
    for (int n = 0; n < columns * rows; n++) {
        int column = n % columns, row = n / columns;
        uint64_t random = cell_random(land->metro.options->seed, cells.x + column, cells.z + row);
        if (pick(random, 0, 99) >= percent) {
            continue;
        }
        int x = area.x0 + (area.x1 - area.x0) / (2 * columns) * (2 * column + 1) +
                pick(random >> 21, -stray, stray);
        int z = area.z0 + (area.z1 - area.z0) / (2 * rows) * (2 * row + 1) +
                pick(random >> 42, -stray, stray);
        uint64_t form = mix(random, 0);
        int radius = pick(form >> 42, 60, 125) * spacing;
        if (!areas_overlap(area_grown((GroundRect){x, z, x, z}, radius), clear)) {
            plant_tree(land, x, z, radius, form);
        }
    }
}

// An oval in a park, with a path round it: a pond or a lawn. In centimetres from the block's
// ground.
typedef struct Oval {
    GroundRect bounds;
    bool exists, is_pond;
} Oval;

static Oval park_oval(const CityBlock *block) {
    int width = block->ground.width * CELL_CM, depth = block->ground.depth * CELL_CM;
    int half_x = width * pick(block->random, 16, 33) / 100;
    int half_z = depth * pick(block->random >> 21, 14, 30) / 100;
    return (Oval){{width / 2 - half_x, depth / 2 - half_z, width / 2 + half_x, depth / 2 + half_z},
                  !block->by_river && min_int(width, depth) >= 12 * CELL_CM,
                  pick(block->random >> 42, 0, 99) < 45};
}

Cover open_block_cover(const CityBlock *block, int x, int z) {
    if (block->zone != ZONE_PARK) {
        return block->zone == ZONE_WOOD ? COVER_WOOD : COVER_FIELD;
    }
    Oval oval = park_oval(block);
    GroundRect at = oval.bounds;
    int64_t u = (2 * (x - block->ground.x * CELL_CM) - at.x0 - at.x1) * 1000 / (at.x1 - at.x0);
    int64_t v = (2 * (z - block->ground.z * CELL_CM) - at.z0 - at.z1) * 1000 / (at.z1 - at.z0);
    return oval.exists && oval.is_pond && u * u + v * v < 1000000 ? COVER_WATER : COVER_PARK;
}

// Paths lead from the middle of each side to the oval, and so meet those of the next block.
static void lay_park(Landscape *land, const CityBlock *block, GroundRect area) {
    Oval oval = park_oval(block);
    TintedMaterial gravel = untinted(MATERIAL_GRAVEL);
    int x = (area.x0 + area.x1) / 2, z = (area.z0 + area.z1) / 2;
    GroundRect inner = {x, z, x, z};
    lay_sheet(land, area, 0, untinted(MATERIAL_GRASS));
    if (oval.exists) {
        inner = (GroundRect){area.x0 + oval.bounds.x0, area.z0 + oval.bounds.z0,
                             area.x0 + oval.bounds.x1, area.z0 + oval.bounds.z1};
        if (!land->far) {
            lay_ellipse(land, area_grown(inner, PATH_CM), LAYER_CM, gravel);
        }
        if (!land->far || oval.is_pond) {
            lay_ellipse(land, inner, 2 * LAYER_CM,
                        untinted(oval.is_pond ? MATERIAL_WATER : MATERIAL_GRASS));
        }
    }
    const GroundRect paths[] = {{area.x0, z - PATH_CM / 2, inner.x0, z + PATH_CM / 2},
                                {inner.x1, z - PATH_CM / 2, area.x1, z + PATH_CM / 2},
                                {x - PATH_CM / 2, area.z0, x + PATH_CM / 2, inner.z0},
                                {x - PATH_CM / 2, inner.z1, x + PATH_CM / 2, area.z1}};
    for (size_t i = 0; !land->far && i < COUNT_OF(paths); i++) {
        lay_sheet(land, paths[i], LAYER_CM, gravel);
    }
    CellRect all = block->ground;
    for (int i = 0; i < 4; i++) { // the quarters between the paths
        CellRect quarter = {all.x + i % 2 * (all.width / 2 + 1),
                            all.z + i / 2 * (all.depth / 2 + 1), all.width / 2 - 1,
                            all.depth / 2 - 1};
        scatter_trees(land, quarter, 4, pick(mix(block->random, (uint64_t)i), 25, 85),
                      area_grown(inner, -PATH_CM / 2));
    }
}

// A crop, with a grassy headland and a broken line of trees along two sides.
static void lay_field(Landscape *land, const CityBlock *block, GroundRect area) {
    // Tints of straw, like the fields beyond the map.
    static const uint8_t CROPS[][3] = {{205, 215, 235}, {130, 185, 205}, {150, 195, 215},
                                       {180, 205, 225}, {178, 176, 210}, {140, 180, 200}};
    enum { CROP_COUNT = COUNT_OF(CROPS) };
    int crop = pick(block->random, 0, CROP_COUNT);
    GroundRect sown = area_grown(area, -CELL_CM);
    bool is_meadow = crop >= CROP_COUNT || sown.x0 >= sown.x1 || sown.z0 >= sown.z1;
    lay_round(land, area, untinted(MATERIAL_GRASS), &sown, !is_meadow);
    if (!is_meadow) {
        lay_sheet(land, sown, 0,
                  (TintedMaterial){MATERIAL_FIELD,
                                   .tint = {CROPS[crop][0], CROPS[crop][1], CROPS[crop][2]}});
    }
    CellRect cells = block->ground;
    int percent = pick(block->random >> 21, 0, 70),
        side = min_int(min_int(cells.width, cells.depth), 4);
    scatter_trees(land, (CellRect){cells.x, cells.z, cells.width, side}, 4, percent,
                  (GroundRect){0});
    scatter_trees(land, (CellRect){cells.x, cells.z + side, side, cells.depth - side}, 4,
                  70 - percent, (GroundRect){0});
}

void lay_open_block(Landscape *land, const CityBlock *block) {
    GroundRect area = area_in_tile(land, block->ground);
    if (block->zone == ZONE_PARK) {
        lay_park(land, block, area);
    } else if (block->zone == ZONE_FIELD) {
        lay_field(land, block, area);
    } else {
        lay_sheet(land, area, 0, untinted(MATERIAL_HEDGE));
        scatter_trees(land, block->ground, 5, 80, (GroundRect){0});
    }
}
