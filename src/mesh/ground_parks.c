// Lawns with their paths, plazas, and the trees on both.
#include "base/numbers.h"
#include "city/placement.h"
#include "mesh/ground_site.h"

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
    int tree_chance; // percent
} Park;

// A path that would run along a lawn's edge, or the length of a narrow one, is left out.
static bool has_path(const PathLines *lines, int at, int from, int to) {
    return lines->at[at] && at >= from + 2 && at < to - 2;
}

static bool add_lawn(const Park *park, Green green) {
    Mesh *mesh = park->site->mesh;
    GroundRect paths[MAX_PATHS];
    size_t count = 0;
    for (int x = green.x0; x < green.x1; x++) {
        if (has_path(&park->columns, x, green.x0, green.x1)) {
            paths[count++] = area_of_cells(x, green.z0, x + 1, green.z1);
        }
    }
    for (int z = green.z0; z < green.z1; z++) {
        if (has_path(&park->rows, z, green.z0, green.z1)) {
            paths[count++] = area_of_cells(green.x0, z, green.x1, z + 1);
        }
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = pave_area(mesh, paths[i], MATERIAL_PLAZA, paths, i);
    }
    GroundRect area = area_of_cells(green.x0, green.z0, green.x1, green.z1);
    return ok && pave_area(mesh, area, MATERIAL_GRASS, paths, count);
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
    if (pick(random, 0, 999) >= 10 * chance || park->columns.at[x] || park->rows.at[z]) {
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
    return prop_mesh(&tree, site->mesh);
}

// The first of the places for trees that are centred on a span of cells.
static int first_place(int from, int to) {
    return from + (to - from - 1) % TREE_SPACING / 2;
}

static bool add_trees(const Park *park, Green green) {
    for (int z = first_place(green.z0, green.z1); z < green.z1; z += TREE_SPACING) {
        for (int x = first_place(green.x0, green.x1); x < green.x1; x += TREE_SPACING) {
            if (!add_tree(park, x, z, green.paved)) {
                return false;
            }
        }
    }
    return true;
}

bool ground_parks(const GroundSite *site, const GreenList *greens) {
    GroundRectList areas = {0};
    if (!array_reserve(&areas, greens->count)) {
        return false;
    }
    int places = 1;
    for (size_t i = 0; i < greens->count; i++) {
        Green green = greens->items[i];
        areas.items[areas.count++] = area_of_cells(green.x0, green.z0, green.x1, green.z1);
        places += ((green.x1 - green.x0 - 1) / TREE_SPACING + 1) *
                  ((green.z1 - green.z0 - 1) / TREE_SPACING + 1);
    }
    Park park = {site, path_lines(site->options, site->origin_x),
                 path_lines(site->options, site->origin_z),
                 clamp_int(100 * TREES_A_TILE / places, 6, 70)};
    bool ok = true;
    for (size_t i = 0; ok && i < greens->count; i++) {
        Green green = greens->items[i];
        ok = add_trees(&park, green) &&
             (green.paved ? pave_area(site->mesh, areas.items[i], MATERIAL_PLAZA, NULL, 0)
                          : add_lawn(&park, green)) &&
             (!site->fine || pave_kerbs(site->mesh, areas.items[i], areas.items, areas.count));
    }
    array_free(&areas);
    return ok;
}
