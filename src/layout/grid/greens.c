#include "ground/cell_rows.h"
#include "layout/entries.h"
#include "layout/grid/site.h"
#include "layout/lot_layout.h"

#include <math.h>

// Along one axis, the tile's cells that are inside a district and off the road round its edge.
static CellRow district_cores(const CityOptions *options, int size, int origin) {
    int pitch = district_grid(options).pitch;
    int side = district_grid(options).side;
    CellRow cores = {0};
    for (int start = origin / pitch * pitch; start < origin + TILE_CELLS; start += pitch) {
        CellRow core = row_span(start + options->road - origin,
                                min_int(start + side, size) - options->road - origin);
        cores = row_with(cores, core);
    }
    return cores;
}

// The cells of a tile that no lot or road takes.
typedef struct FreeGround {
    int origin_x, origin_z, road;
    CellRow rows[TILE_CELLS];
} FreeGround;

static void take_cells(FreeGround *ground, CellRect cells) {
    int x = cells.x - ground->origin_x, z = cells.z - ground->origin_z;
    if (x < TILE_CELLS && x + cells.width > 0) {
        CellRow taken = row_span(x, x + cells.width);
        for (int row = max_int(z, 0); row < min_int(z + cells.depth, TILE_CELLS); row++) {
            ground->rows[row] = row_without(ground->rows[row], taken);
        }
    }
}

// A building that is askew has no road round it, which could only go in steps: the green comes up
// to its pavement. Never matches, so that it meets every entry.
static bool take_stored(void *context, const Stored *stored) {
    FreeGround *ground = context;
    const Building *building = &stored->building;
    if (building->lot.floors > 0 && fmod(building->angle, 90) == 0) {
        take_cells(ground, rect_grown(turned_rect_cells(lot_rect(building)), ground->road));
    }
    return false;
}

// A rectangle goes on as what it adjoins began. Of the others some small ones are plazas, but none
// on the tile's border, where it may be part of the next tile's park.
static bool is_plaza(CoverRect green, const CoverRect *earlier, size_t count, uint64_t random) {
    for (size_t i = count; i-- > 0;) {
        CoverRect other = earlier[i];
        if (green.x0 <= other.x1 && other.x0 <= green.x1 && green.z0 <= other.z1) {
            return other.tinted.material == MATERIAL_PLAZA;
        }
    }
    bool inside = green.x0 > 0 && green.z0 > 0 && green.x1 < TILE_CELLS && green.z1 < TILE_CELLS;
    return inside && (green.x1 - green.x0) * (green.z1 - green.z0) < 400 && random % 3 == 0;
}

static void free_between(const GridSite *site, const LotList *lots, FreeGround *ground) {
    const CityOptions *options = site->options;
    ground->origin_x = site->origin_x;
    ground->origin_z = site->origin_z;
    ground->road = options->road;
    CellRow columns = district_cores(options, options->width, ground->origin_x);
    CellRow lines = district_cores(options, options->depth, ground->origin_z);
    for (int z = 0; z < TILE_CELLS; z++) {
        ground->rows[z] = (z < 64 ? lines.low : lines.high) >> z % 64 & 1 ? columns : (CellRow){0};
    }
    for (size_t i = 0; i < lots->count; i++) {
        Lot lot = lots->items[i].lot;
        take_cells(ground,
                   rect_grown((CellRect){lot.x, lot.z, lot.width, lot.depth}, ground->road));
    }
}

// Empties the ground into rectangles.
static void add_greens(const GridSite *site, FreeGround *ground, CoverRects *greens) {
    for (int z = 0; z < TILE_CELLS; z++) {
        while (ground->rows[z].low | ground->rows[z].high) {
            CoverRect green = take_rectangle(ground->rows, z);
            uint64_t random =
                cell_random(site->options->seed, ground->origin_x + green.x0, ground->origin_z + z);
            bool paved = is_plaza(green, greens->items, greens->count, random);
            green.tinted = untinted(paved ? MATERIAL_PLAZA : MATERIAL_GRASS);
            site->plan->out_of_memory |= !array_push(greens, green);
        }
    }
}

// The generator's greens owe nothing to what is built on them, so a house in a park has no road
// round it.
size_t find_greens(const GridSite *site, const LotList *lots, const LotList *standing,
                   const Entries *entries, CoverRects *greens) {
    FreeGround ground;
    free_between(site, lots, &ground);
    add_greens(site, &ground, greens);
    size_t generated = greens->count;
    if (standing->count < lots->count) {
        CellRect tile = {site->origin_x, site->origin_z, TILE_CELLS, TILE_CELLS};
        free_between(site, standing, &ground);
        entries_search(entries, rect_grown(tile, 2 * ground.road), take_stored, &ground);
        for (size_t i = 0; i < generated; i++) {
            CoverRect green = greens->items[i];
            take_cells(&ground, (CellRect){tile.x + green.x0, tile.z + green.z0,
                                           green.x1 - green.x0, green.z1 - green.z0});
        }
        add_greens(site, &ground, greens);
    }
    return generated;
}
