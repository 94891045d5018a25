// The ground of blocks that have no buildings.
#include "layout/metro/landscape.h"

enum { PATH_CM = 260 };

void scatter_trees(Landscape *land, CellRect cells, int spacing, int percent, GroundRect clear) {
    if (land->plan->detail < GROUND_COARSE) {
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
                  !block->sloping && pick(block->random >> 42, 0, 99) < 45};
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

static void lay_ellipse(Landscape *land, GroundRect bounds, int layer) {
    // Half a circle, in thousandths of its diameter from one end and of its radius from its axis.
    static const int POINTS[][2] = {{0, 150},   {38, 383},  {146, 707}, {309, 924}, {500, 1000},
                                    {691, 924}, {854, 707}, {962, 383}, {1000, 150}};
    enum { HALF = COUNT_OF(POINTS) };
    int middle = (bounds.z0 + bounds.z1) / 2, radius = (bounds.z1 - bounds.z0) / 2;
    PointCm ring[2 * HALF];
    for (int i = 0; i < HALF; i++) {
        int x = bounds.x0 + (bounds.x1 - bounds.x0) * POINTS[i][0] / 1000;
        ring[i] = (PointCm){x, middle + radius * POINTS[i][1] / 1000};
        ring[2 * HALF - 1 - i] = (PointCm){x, middle - radius * POINTS[i][1] / 1000};
    }
    site_plan_ring(land->plan, layer, ring, COUNT_OF(ring));
}

// Paths lead from the middle of each side to the oval, and so meet those of the next block.
static void lay_park(Landscape *land, const CityBlock *block, GroundRect area) {
    Oval oval = park_oval(block);
    int x = (area.x0 + area.x1) / 2, z = (area.z0 + area.z1) / 2;
    GroundRect inner = {x, z, x, z};
    site_plan_rect(land->plan, METRO_LAWN, area);
    if (oval.exists) {
        inner = (GroundRect){area.x0 + oval.bounds.x0, area.z0 + oval.bounds.z0,
                             area.x0 + oval.bounds.x1, area.z0 + oval.bounds.z1};
        if (land->plan->detail != GROUND_FAR) {
            lay_ellipse(land, area_grown(inner, PATH_CM), METRO_GRAVEL);
        }
        if (land->plan->detail != GROUND_FAR || oval.is_pond) {
            lay_ellipse(land, inner, oval.is_pond ? METRO_POND : METRO_OVAL);
        }
    }
    const PointXZ paths[][2] = {{{area.x0, z}, {inner.x0, z}},
                                {{inner.x1, z}, {area.x1, z}},
                                {{x, area.z0}, {x, inner.z0}},
                                {{x, inner.z1}, {x, area.z1}}};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        site_plan_strip(land->plan, METRO_PATH, paths[i][0], paths[i][1], PATH_CM / 2);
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
    int crop = pick(block->random, 0, CROP_KINDS);
    site_plan_rect(land->plan, METRO_LAWN, area);
    if (crop < CROP_KINDS) { // else a meadow
        site_plan_rect(land->plan, METRO_CROP + crop, area_grown(area, -CELL_CM));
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
        site_plan_rect(land->plan, METRO_WOOD, area);
        scatter_trees(land, block->ground, 5, 80, (GroundRect){0});
    }
}
