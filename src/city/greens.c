#include "city/greens.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "city/placement.h"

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

bool tiles_around(City *city, int tile_x, int tile_z, int margin, TilesAround *around) {
    const CityOptions *options = city_options(city);
    around->count = 0;
    for (int z = max_int(tile_z - 1, 0); z <= tile_z + 1 && z * TILE_CELLS < options->depth; z++) {
        for (int x = max_int(tile_x - 1, 0); x <= tile_x + 1 && x * TILE_CELLS < options->width;
             x++) {
            const Tile *tile = city_tile(city, x, z);
            if (!tile) {
                return false;
            }
            if (tile->end_x + margin > tile_x * TILE_CELLS &&
                tile->end_z + margin > tile_z * TILE_CELLS) {
                around->tiles[around->count++] = tile;
            }
        }
    }
    return true;
}

static void clear_lots(Row *rows, const Tile *tile, int origin_x, int origin_z, int road) {
    for (int i = 0; i < tile->count; i++) {
        Lot lot = tile->buildings[i].lot;
        int x = lot.x - origin_x;
        int z = lot.z - origin_z;
        if (x - road >= TILE_CELLS || x + lot.width + road <= 0) {
            continue;
        }
        Row taken = row_span(x - road, x + lot.width + road);
        int end = min_int(z + lot.depth + road, TILE_CELLS);
        for (z = max_int(z - road, 0); z < end; z++) {
            rows[z] = row_without(rows[z], taken);
        }
    }
}

// Takes the first run of a row, and as many rows below as hold all of it.
static Green take_rectangle(Row *rows, int z0) {
    int x0 = first_bit(rows[z0]);
    int x1 = first_bit(row_without(row_span(x0, TILE_CELLS), rows[z0]));
    Row run = row_span(x0, x1);
    int z1 = z0;
    for (; z1 < TILE_CELLS && first_bit(row_without(run, rows[z1])) == TILE_CELLS; z1++) {
        rows[z1] = row_without(rows[z1], run);
    }
    return (Green){.x0 = (uint8_t)x0, .z0 = (uint8_t)z0, .x1 = (uint8_t)x1, .z1 = (uint8_t)z1};
}

// A rectangle goes on as what it adjoins began. Of the others some small ones are plazas, but none
// on the tile's border, where it may be part of the next tile's park.
static bool is_plaza(Green green, const Green *earlier, size_t count, uint64_t random) {
    for (size_t i = count; i-- > 0;) {
        Green other = earlier[i];
        if (green.x0 <= other.x1 && other.x0 <= green.x1 && green.z0 <= other.z1) {
            return other.paved;
        }
    }
    bool inside = green.x0 > 0 && green.z0 > 0 && green.x1 < TILE_CELLS && green.z1 < TILE_CELLS;
    return inside && (green.x1 - green.x0) * (green.z1 - green.z0) < 400 && random % 3 == 0;
}

bool tile_greens(City *city, int tile_x, int tile_z, GreenList *greens) {
    const CityOptions *options = city_options(city);
    TilesAround around;
    if (!tiles_around(city, tile_x, tile_z, options->road, &around)) {
        return false;
    }
    int origin_x = tile_x * TILE_CELLS;
    int origin_z = tile_z * TILE_CELLS;
    Row columns = district_cores(options, options->width, origin_x);
    Row lines = district_cores(options, options->depth, origin_z);
    Row rows[TILE_CELLS];
    for (int z = 0; z < TILE_CELLS; z++) {
        rows[z] = (z < 64 ? lines.low : lines.high) >> z % 64 & 1 ? columns : (Row){0};
    }
    for (int i = 0; i < around.count; i++) {
        clear_lots(rows, around.tiles[i], origin_x, origin_z, options->road);
    }

    size_t first = greens->count;
    for (int z = 0; z < TILE_CELLS; z++) {
        while (rows[z].low | rows[z].high) {
            Green green = take_rectangle(rows, z);
            if (!array_reserve(greens, 1)) {
                return false;
            }
            uint64_t random = cell_random(options->seed, origin_x + green.x0, origin_z + z);
            green.paved = is_plaza(green, greens->items + first, greens->count - first, random);
            greens->items[greens->count++] = green;
        }
    }
    return true;
}
