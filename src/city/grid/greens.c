#include "city/grid/greens.h"

#include "city/entries.h"
#include "city/lot_layout.h"

#include <math.h>

// One bit for each cell of a row of a tile.
typedef struct Row {
    uint64_t low, high;
} Row;

_Static_assert(TILE_CELLS == 128, "a Row holds one row of a tile");

static uint64_t bits_below(int count) {
    return count <= 0 ? 0 : count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

// The bits x0 <= x < x1, which may reach beyond the tile.
static Row row_span(int x0, int x1) {
    return (Row){bits_below(x1) & ~bits_below(x0), bits_below(x1 - 64) & ~bits_below(x0 - 64)};
}

static Row row_without(Row row, Row taken) {
    return (Row){row.low & ~taken.low, row.high & ~taken.high};
}

// TILE_CELLS if there is none.
static int first_bit(Row row) {
    return row.low ? __builtin_ctzll(row.low) : row.high ? 64 + __builtin_ctzll(row.high) : 128;
}

// Along one axis, the tile's cells that are inside a district and off the road round its edge.
static Row district_cores(const CityOptions *options, int size, int origin) {
    int pitch = district_grid(options).pitch;
    int side = district_grid(options).side;
    Row cores = {0};
    for (int start = origin / pitch * pitch; start < origin + TILE_CELLS; start += pitch) {
        Row core = row_span(start + options->road - origin,
                            min_int(start + side, size) - options->road - origin);
        cores = (Row){cores.low | core.low, cores.high | core.high};
    }
    return cores;
}

// The cells of a tile that no lot or road takes.
typedef struct FreeGround {
    int origin_x, origin_z, road;
    Row rows[TILE_CELLS];
} FreeGround;

static void take_cells(FreeGround *ground, CellRect cells) {
    int x = cells.x - ground->origin_x, z = cells.z - ground->origin_z;
    if (x < TILE_CELLS && x + cells.width > 0) {
        Row taken = row_span(x, x + cells.width);
        for (int row = max_int(z, 0); row < min_int(z + cells.depth, TILE_CELLS); row++) {
            ground->rows[row] = row_without(ground->rows[row], taken);
        }
    }
}

static void take_lot(FreeGround *ground, Lot lot) {
    take_cells(ground, rect_grown((CellRect){lot.x, lot.z, lot.width, lot.depth}, ground->road));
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

// Takes the first run of a row, and as many rows below as hold all of it.
static CoverRect take_rectangle(Row *rows, int z0) {
    int x0 = first_bit(rows[z0]);
    int x1 = first_bit(row_without(row_span(x0, TILE_CELLS), rows[z0]));
    Row run = row_span(x0, x1);
    int z1 = z0;
    for (; z1 < TILE_CELLS && first_bit(row_without(run, rows[z1])) == TILE_CELLS; z1++) {
        rows[z1] = row_without(rows[z1], run);
    }
    return (CoverRect){.x0 = (uint8_t)x0, .z0 = (uint8_t)z0, .x1 = (uint8_t)x1, .z1 = (uint8_t)z1};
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

static void free_districts(const CityOptions *options, const GroundQuery *query,
                           FreeGround *ground) {
    ground->origin_x = query->tile_x * TILE_CELLS;
    ground->origin_z = query->tile_z * TILE_CELLS;
    ground->road = options->road;
    Row columns = district_cores(options, options->width, ground->origin_x);
    Row lines = district_cores(options, options->depth, ground->origin_z);
    for (int z = 0; z < TILE_CELLS; z++) {
        ground->rows[z] = (z < 64 ? lines.low : lines.high) >> z % 64 & 1 ? columns : (Row){0};
    }
}

// All the lots that can reach the tile with their roads, and others.
static bool lots_near(CitySource *source, const GroundQuery *query, LotList *lots) {
    const CityOptions *options = &source->options;
    int before = options->lot.max + options->road, side = before + TILE_CELLS + options->road;
    TileRange range =
        tiles_under(options, (CellRect){query->tile_x * TILE_CELLS - before,
                                        query->tile_z * TILE_CELLS - before, side, side});
    for (int z = range.z0; z <= range.z1; z++) {
        for (int x = range.x0; x <= range.x1; x++) {
            if (!source->rules->tile_lots(source, x, z, lots)) {
                return false;
            }
        }
    }
    return true;
}

// Empties the ground into rectangles.
static bool add_plots(uint32_t seed, FreeGround *ground, LandCover *plots) {
    for (int z = 0; z < TILE_CELLS; z++) {
        while (ground->rows[z].low | ground->rows[z].high) {
            CoverRect plot = take_rectangle(ground->rows, z);
            uint64_t random = cell_random(seed, ground->origin_x + plot.x0, ground->origin_z + z);
            bool paved = is_plaza(plot, plots->items, plots->count, random);
            plot.tinted = untinted(paved ? MATERIAL_PLAZA : MATERIAL_GRASS);
            if (!array_push(plots, plot)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_part(TileGreens *greens, size_t plot, CoverRect part) {
    part.tinted = greens->plots.items[plot].tinted;
    return array_push(&greens->parts, part) && array_push(&greens->part_plots, (uint16_t)plot);
}

// Moves what is still free of a plot from the ground to the parts.
static bool add_parts(TileGreens *greens, size_t index, FreeGround *ground) {
    CoverRect plot = greens->plots.items[index];
    Row span = row_span(plot.x0, plot.x1), rows[TILE_CELLS] = {0};
    for (int z = plot.z0; z < plot.z1; z++) {
        rows[z] = (Row){ground->rows[z].low & span.low, ground->rows[z].high & span.high};
        ground->rows[z] = row_without(ground->rows[z], span);
    }
    for (int z = plot.z0; z < plot.z1; z++) {
        while (rows[z].low | rows[z].high) {
            if (!add_part(greens, index, take_rectangle(rows, z))) {
                return false;
            }
        }
    }
    return true;
}

static bool build_on_plots(const CitySource *source, const GroundQuery *query, const LotList *lots,
                           TileGreens *greens) {
    FreeGround ground;
    free_districts(&source->options, query, &ground);
    CellRect near = rect_grown((CellRect){ground.origin_x, ground.origin_z, TILE_CELLS, TILE_CELLS},
                               2 * ground.road);
    for (size_t i = 0; i < lots->count; i++) {
        Lot lot = lots->items[i].lot;
        if (rects_overlap((CellRect){lot.x, lot.z, lot.width, lot.depth}, near) &&
            !entries_displace(query->entries, source, lots->items[i])) {
            take_lot(&ground, lot);
        }
    }
    entries_search(query->entries, near, take_stored, &ground);
    bool ok = true;
    for (size_t i = 0; ok && i < greens->generated; i++) {
        ok = add_parts(greens, i, &ground);
    }
    return ok && add_plots(source->options.seed, &ground, &greens->plots);
}

bool find_greens(CitySource *source, const GroundQuery *query, TileGreens *greens) {
    enum { USUAL_LOTS = 1024 };
    LotList lots = {0};
    FreeGround ground;
    free_districts(&source->options, query, &ground);
    bool ok = array_reserve(&lots, USUAL_LOTS) && lots_near(source, query, &lots);
    for (size_t i = 0; ok && i < lots.count; i++) {
        take_lot(&ground, lots.items[i].lot);
    }
    ok = ok && add_plots(source->options.seed, &ground, &greens->plots);
    greens->generated = greens->plots.count;
    greens->built_on = query->entries != NULL;
    ok = ok && (!greens->built_on || build_on_plots(source, query, &lots, greens));
    array_free(&lots);
    for (size_t i = greens->built_on ? greens->generated : 0; ok && i < greens->plots.count; i++) {
        ok = add_part(greens, i, greens->plots.items[i]);
    }
    return ok;
}

void greens_free(TileGreens *greens) {
    array_free(&greens->plots);
    array_free(&greens->parts);
    array_free(&greens->part_plots);
}
