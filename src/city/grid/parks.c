// Lawns with their paths, plazas, and the trees on both.
#include "base/numbers.h"
#include "city/grid/site.h"
#include "city/lot_layout.h"

enum {
    PATH_SPACING = 33, // cells; a path is one cell wide
    PATH_START = 16,   // from a district's corner, so that a usual district's paths are symmetrical
    MAX_PATHS = 2 * (TILE_CELLS / PATH_START + 1),
    TREE_SPACING = 3, // cells between the places where a tree may grow
    GROVE_CELLS = 12,
    TREES_A_TILE = 36, // about; a tile with more ground has them further apart
};

// Which of a tile's columns, or rows, paths run along.
typedef struct PathLines {
    bool at[TILE_CELLS];
} PathLines;

static PathLines path_lines(const CityOptions *options, int origin) {
    PathLines lines = {0};
    int pitch = district_grid(options).pitch;
    for (int i = 0, local = origin % pitch; i < TILE_CELLS; i++) {
        lines.at[i] = local % PATH_SPACING == PATH_START;
        local = local + 1 == pitch ? 0 : local + 1;
    }
    return lines;
}

typedef struct Park {
    const GroundSite *site;
    PathLines columns, rows;
    int tree_chance;        // percent
    const LandCover *parts; // of the greens, if anything is built on them
} Park;

// A path that would run along a lawn's edge, or the length of a narrow one, is left out.
static bool has_path(const PathLines *lines, int at, int from, int to) {
    return lines->at[at] && at >= from + 2 && at < to - 2;
}

static bool add_lawn(const Park *park, CoverRect plot, CoverRect green) {
    Ground *ground = park->site->ground;
    GroundRect paths[MAX_PATHS];
    size_t count = 0;
    for (int x = green.x0; x < green.x1; x++) {
        if (has_path(&park->columns, x, plot.x0, plot.x1)) {
            paths[count++] = area_of_cells(x, green.z0, x + 1, green.z1);
        }
    }
    for (int z = green.z0; z < green.z1; z++) {
        if (has_path(&park->rows, z, plot.z0, plot.z1)) {
            paths[count++] = area_of_cells(green.x0, z, green.x1, z + 1);
        }
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = pave_area(ground, paths[i], untinted(MATERIAL_PLAZA), paths, i);
    }
    GroundRect area = area_of_cells(green.x0, green.z0, green.x1, green.z1);
    return ok && pave_area(ground, area, untinted(MATERIAL_GRASS), paths, count);
}

static bool is_built_over(const Park *park, int x, int z) {
    for (size_t i = 0; park->parts && i < park->parts->count; i++) {
        CoverRect part = park->parts->items[i];
        if (x >= part.x0 && x < part.x1 && z >= part.z0 && z < part.z1) {
            return false;
        }
    }
    return park->parts != NULL;
}

static bool is_paved(CoverRect green) {
    return green.tinted.material == MATERIAL_PLAZA;
}

// The trunk stays in its cell, and the crown is no wider than the road that lies between a green
// and any lot or avenue. It also stays within a cell of its tile, as positions must.
static bool add_tree(const Park *park, int x, int z, bool paved) {
    const GroundSite *site = park->site;
    int map_x = site->origin_x + x;
    int map_z = site->origin_z + z;
    uint64_t random = cell_random(site->options->seed, map_x, map_z);
    uint64_t grove = cell_random(~site->options->seed, map_x / GROVE_CELLS, map_z / GROVE_CELLS);
    int chance = grove % 3 == 0 ? park->tree_chance * 2 : park->tree_chance / 2;
    if (pick(random, 0, 999) >= 10 * chance || park->columns.at[x] || park->rows.at[z] ||
        is_built_over(park, x, z)) {
        return true;
    }
    uint64_t form = mix(random, 0);
    int from_border = min_int(min_int(x, z), TILE_CELLS - 1 - max_int(x, z));
    int room = min_int(site->options->road, 1 + from_border);
    int stray = paved ? 0 : 100;
    int radius = min_int(pick(form, 300, 520), room * CELL_CM);
    Prop tree = {
        .kind = site_tree(site),
        .x = x * CELL_CM + CELL_CM / 2 + pick(random >> 21, -stray, stray),
        .z = z * CELL_CM + CELL_CM / 2 + pick(random >> 42, -stray, stray),
        .radius = radius,
        .height = min_int(radius * pick(form >> 21, 23, 30) / 10, MAX_TREE_CM),
        .random = form >> 40,
    };
    return array_push(&site->ground->props, tree);
}

// The first of the places for trees that are centred on a span of cells.
static int first_place(int from, int to) {
    return from + (to - from - 1) % TREE_SPACING / 2;
}

static bool add_trees(const Park *park, CoverRect green) {
    for (int z = first_place(green.z0, green.z1); z < green.z1; z += TREE_SPACING) {
        for (int x = first_place(green.x0, green.x1); x < green.x1; x += TREE_SPACING) {
            if (!add_tree(park, x, z, is_paved(green))) {
                return false;
            }
        }
    }
    return true;
}

static int tree_chance(const TileGreens *greens) {
    int places = 1;
    for (size_t i = 0; i < greens->generated; i++) {
        CoverRect plot = greens->plots.items[i];
        places += ((plot.x1 - plot.x0 - 1) / TREE_SPACING + 1) *
                  ((plot.z1 - plot.z0 - 1) / TREE_SPACING + 1);
    }
    return clamp_int(100 * TREES_A_TILE / places, 6, 70);
}

bool ground_parks(const GroundSite *site, const TileGreens *greens) {
    const LandCover *parts = &greens->parts;
    GroundRectList areas = {0};
    if (!array_reserve(&areas, parts->count)) {
        return false;
    }
    for (size_t i = 0; i < parts->count; i++) {
        CoverRect part = parts->items[i];
        areas.items[areas.count++] = area_of_cells(part.x0, part.z0, part.x1, part.z1);
    }
    Park park = {site, path_lines(site->options, site->origin_x),
                 path_lines(site->options, site->origin_z), tree_chance(greens),
                 greens->built_on ? parts : NULL};
    bool ok = true;
    for (size_t i = 0; ok && i < greens->plots.count; i++) {
        ok = add_trees(&park, greens->plots.items[i]);
    }
    for (size_t i = 0; ok && i < parts->count; i++) {
        CoverRect part = parts->items[i], plot = greens->plots.items[greens->part_plots.items[i]];
        ok = (is_paved(part) ? pave_sheet(site->ground, areas.items[i], 0, part.tinted)
                             : add_lawn(&park, plot, part)) &&
             (!site->fine || pave_kerbs(site->ground, areas.items[i], areas.items, areas.count));
    }
    array_free(&areas);
    return ok;
}
