// Lawns with their paths, plazas, and the trees on both.
#include "base/numbers.h"
#include "layout/grid/site.h"
#include "layout/lot_layout.h"

enum {
    PATH_SPACING = 33, // cells; a path is one cell wide
    PATH_START = 16,   // from a district's corner, so that a usual district's paths are symmetrical
    TREE_SPACING = 3,  // cells between the places where a tree may grow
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
    const GridSite *site;
    PathLines columns, rows;
    int tree_chance; // percent
} Park;

// A path that would run along a lawn's edge, or the length of a narrow one, is left out.
static bool has_path(const PathLines *lines, int at, int from, int to) {
    return lines->at[at] && at >= from + 2 && at < to - 2;
}

static void add_paths(const Park *park, CoverRect lawn) {
    GroundRect area = area_of_cells(lawn.x0, lawn.z0, lawn.x1, lawn.z1);
    for (int x = lawn.x0; x < lawn.x1; x++) {
        double middle = (x + 0.5) * CELL_CM;
        if (has_path(&park->columns, x, lawn.x0, lawn.x1)) {
            site_plan_strip(park->site->plan, GRID_PATH, (PointXZ){middle, area.z0},
                            (PointXZ){middle, area.z1}, CELL_CM / 2);
        }
    }
    for (int z = lawn.z0; z < lawn.z1; z++) {
        double middle = (z + 0.5) * CELL_CM;
        if (has_path(&park->rows, z, lawn.z0, lawn.z1)) {
            site_plan_strip(park->site->plan, GRID_PATH, (PointXZ){area.x0, middle},
                            (PointXZ){area.x1, middle}, CELL_CM / 2);
        }
    }
}

static bool is_paved(CoverRect green) {
    return green.tinted.material == MATERIAL_PLAZA;
}

// The trunk stays in its cell, and the crown is no wider than the road that lies between a green
// and any lot or avenue.
static void add_tree(const Park *park, int x, int z, bool paved) {
    const GridSite *site = park->site;
    int city_x = site->origin_x + x;
    int city_z = site->origin_z + z;
    uint64_t random = cell_random(site->options->seed, city_x, city_z);
    uint64_t grove = cell_random(~site->options->seed, city_x / GROVE_CELLS, city_z / GROVE_CELLS);
    int chance = grove % 3 == 0 ? park->tree_chance * 2 : park->tree_chance / 2;
    if (pick(random, 0, 999) >= 10 * chance || park->columns.at[x] || park->rows.at[z]) {
        return;
    }
    uint64_t form = mix(random, 0);
    int from_border = min_int(min_int(x, z), TILE_CELLS - 1 - max_int(x, z));
    int room = min_int(site->options->road, 1 + from_border);
    int stray = paved ? 0 : 100;
    int radius = min_int(pick(form, 300, 520), room * CELL_CM);
    PointCm foot = {x * CELL_CM + CELL_CM / 2 + pick(random >> 21, -stray, stray),
                    z * CELL_CM + CELL_CM / 2 + pick(random >> 42, -stray, stray)};
    site_plan_tree(site->plan, foot, radius, radius * pick(form >> 21, 23, 30) / 10, form >> 40);
}

// The first of the places for trees that are centred on a span of cells.
static int first_place(int from, int to) {
    return from + (to - from - 1) % TREE_SPACING / 2;
}

static void add_trees(const Park *park, CoverRect green) {
    for (int z = first_place(green.z0, green.z1); z < green.z1; z += TREE_SPACING) {
        for (int x = first_place(green.x0, green.x1); x < green.x1; x += TREE_SPACING) {
            add_tree(park, x, z, is_paved(green));
        }
    }
}

static int tree_chance(const CoverRect *greens, size_t count) {
    int places = 1;
    for (size_t i = 0; i < count; i++) {
        places += ((greens[i].x1 - greens[i].x0 - 1) / TREE_SPACING + 1) *
                  ((greens[i].z1 - greens[i].z0 - 1) / TREE_SPACING + 1);
    }
    return clamp_int(100 * TREES_A_TILE / places, 6, 70);
}

void plan_parks(const GridSite *site, const CoverRects *greens, size_t generated) {
    Park park = {site, path_lines(site->options, site->origin_x),
                 path_lines(site->options, site->origin_z), tree_chance(greens->items, generated)};
    for (size_t i = 0; i < greens->count; i++) {
        CoverRect green = greens->items[i];
        site_plan_rect(site->plan, is_paved(green) ? GRID_PLAZA : GRID_LAWN,
                       area_of_cells(green.x0, green.z0, green.x1, green.z1));
        if (!is_paved(green)) {
            add_paths(&park, green);
        }
        if (site->plan->detail >= GROUND_COARSE) {
            add_trees(&park, green);
        }
    }
}
