#include "io/lots.h"

#include "base/numbers.h"
#include "io/png.h"
#include "layout/source.h"

#include <string.h>

// Several times faster than fprintf, which would take longer than the layout does.
static char *prepend_number(char *text, int number, char after) {
    *--text = after;
    do {
        *--text = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    return text;
}

typedef struct LotTable {
    FILE *file;
    bool with_turns;
} LotTable;

static bool is_turned_or_shifted(const Building *building) {
    return building->angle != 0 || building->shift.x != 0 || building->shift.z != 0;
}

static bool write_lot(void *context, const Building *building) {
    const LotTable *table = context;
    Lot lot = building->lot;
    char line[32], *end = line + sizeof line;
    char *text = prepend_number(end, lot.floors, table->with_turns ? ',' : '\n');
    text = prepend_number(prepend_number(text, lot.depth, ','), lot.width, ',');
    text = prepend_number(prepend_number(text, lot.z, ','), lot.x, ',');
    return fwrite(text, (size_t)(end - text), 1, table->file) == 1 &&
           (!table->with_turns ||
            fprintf(table->file, "%.10g,%g,%g\n", building->angle, building->shift.x / 100.0,
                    building->shift.z / 100.0) > 0);
}

bool lots_csv_write(FILE *file, City *city, Pool *pool, Error *error) {
    LotTable table = {file, false};
    for (size_t i = 0; i < city_entry_count(city); i++) {
        const Building *stored = city_entry_building(city, i);
        table.with_turns |= stored && is_turned_or_shifted(stored);
    }
    fprintf(file, "x,z,width,depth,floors%s\n", table.with_turns ? ",angle,shift_x,shift_z" : "");
    CityWalk walk = {.pool = pool, .visit = write_lot, .context = &table};
    return city_walk(city, &walk, error) || ferror(file);
}

bool map_check_size(const CityOptions *options, Error *error) {
    return (int64_t)options->width * options->depth <= MAX_LOTS_PICTURE_CELLS ||
           fail(error, STATUS_BAD_INPUT,
                "a map has at most %d cells (8192x8192), not %dx%d; use a smaller size, or list "
                "the lots instead",
                MAX_LOTS_PICTURE_CELLS, options->width, options->depth);
}

enum { FREE_GROUND = 0, WATER = UINT8_MAX };

// For each cell, its lot's floors or one of the above.
typedef struct FloorGrid {
    uint8_t *floors;
    size_t width, cells;
} FloorGrid;

// Cells go by their middles. Where lots share one, it is the building's that has floor there.
static void mark_cell_by_cell(const FloorGrid *map, const Building *building) {
    CellRect cells = turned_rect_cells(lot_rect(building));
    int end_x = min_int(cells.x + cells.width, (int)map->width);
    int end_z = min_int(cells.z + cells.depth, (int)(map->cells / map->width));
    for (int z = max_int(cells.z, 0); z < end_z; z++) {
        for (int x = max_int(cells.x, 0); x < end_x; x++) {
            uint8_t *cell = &map->floors[(size_t)z * map->width + (size_t)x];
            PointXZ middle = {(x + 0.5) * CELL_METRES, (z + 0.5) * CELL_METRES};
            bool marked = building->footprint
                              ? building->lot.floors > *cell && building_covers(building, middle)
                          : *cell == FREE_GROUND ? building_meets(building, rect_around(middle, 0))
                                                 : building_covers(building, middle);
            *cell = marked ? (uint8_t)min_int(building->lot.floors, WATER - 1) : *cell;
        }
    }
}

static bool mark_lot(void *context, const Building *building) {
    const FloorGrid *map = context;
    Lot lot = building->lot;
    if (building->revision != 0 || building->footprint || is_turned_or_shifted(building)) {
        mark_cell_by_cell(map, building);
        return true;
    }
    for (int z = lot.z; z < lot.z + lot.depth; z++) {
        memset(&map->floors[(size_t)z * map->width + (size_t)lot.x], lot.floors, lot.width);
    }
    return true;
}

typedef struct WaterSurvey {
    City *city;
    const FloorGrid *map;
} WaterSurvey;

// A summary would miss a pond.
static bool may_have_water(City *city, TileSquare tile) {
    LandCover cover = {0};
    bool wet =
        !tile_land_cover(city, tile.x, tile.z, &cover) || city_square_summary(city, tile).water > 0;
    for (size_t i = 0; i < cover.rects.count; i++) {
        wet |= cover.rects.items[i].tinted.material == MATERIAL_WATER;
    }
    land_cover_free(&cover);
    return wet;
}

static void mark_water_in_tile(void *context, size_t index, int worker) {
    (void)worker;
    const WaterSurvey *survey = context;
    const CityOptions *options = city_options(survey->city);
    int columns = tiles_across(options->width);
    TileSquare tile = {(int)index % columns, (int)index / columns, 1};
    if (!may_have_water(survey->city, tile)) {
        return;
    }
    CellRect cells = square_cells(options, tile);
    for (int z = cells.z; z < cells.z + cells.depth; z++) {
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            uint8_t *cell = &survey->map->floors[(size_t)z * survey->map->width + (size_t)x];
            PointXZ middle = {(x + 0.5) * CELL_METRES, (z + 0.5) * CELL_METRES};
            if (*cell == FREE_GROUND && city_ground_at(survey->city, middle).cover == COVER_WATER) {
                *cell = WATER;
            }
        }
    }
}

// The memory has `cell_bytes` for each cell, so that it can become the output in place.
static bool grid_floors(City *city, Pool *pool, size_t cell_bytes, FloorGrid *map, Error *error) {
    const CityOptions *options = city_options(city);
    if (!map_check_size(options, error)) {
        return false;
    }
    map->width = (size_t)options->width;
    map->cells = map->width * (size_t)options->depth;
    map->floors = calloc(map->cells, cell_bytes);
    if (!map->floors) {
        return fail_memory(error);
    }
    if (!city_walk(city, &(CityWalk){.pool = pool, .visit = mark_lot, .context = map}, error)) {
        free(map->floors);
        return false;
    }
    pool_for(pool, tile_count(options), mark_water_in_tile, &(WaterSurvey){city, map});
    return true;
}

bool lots_text_write(FILE *file, City *city, Pool *pool, Error *error) {
    static const uint8_t characters[] = ".123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ#";
    FloorGrid map;
    if (!grid_floors(city, pool, 1, &map, error)) {
        return false;
    }
    for (size_t start = 0; start < map.cells && !ferror(file); start += map.width) {
        uint8_t *line = &map.floors[start];
        for (size_t x = 0; x < map.width; x++) {
            line[x] = line[x] == WATER ? '~' : characters[min_int(line[x], sizeof characters - 2)];
        }
        fwrite(line, 1, map.width, file);
        fputc('\n', file);
    }
    free(map.floors);
    return true;
}

static void colour_by_floors(int floors, int most, uint8_t rgb[3]) {
    static const uint8_t ground[] = {30, 32, 38}, low[] = {58, 110, 190}, high[] = {255, 226, 110};
    for (int i = 0; i < 3; i++) {
        rgb[i] = floors ? (uint8_t)(low[i] + (high[i] - low[i]) * floors / most) : ground[i];
    }
}

bool lots_png_write(FILE *file, City *city, Pool *pool, Error *error) {
    FloorGrid map;
    if (!grid_floors(city, pool, 3, &map, error)) {
        return false;
    }
    uint8_t palette[WATER + 1][3] = {[WATER] = {16, 64, 150}};
    for (int floors = 0, most = min_int(city_max_floors(city), WATER - 1); floors <= most;
         floors++) {
        colour_by_floors(floors, most, palette[floors]);
    }
    for (size_t cell = map.cells; cell-- > 0;) {
        memcpy(&map.floors[3 * cell], palette[map.floors[cell]], 3);
    }
    RgbImage image = {map.floors, city_options(city)->width, city_options(city)->depth};
    bool written = png_write(file, image, error);
    free(map.floors);
    return written;
}
