#include "io/lots.h"

#include "base/numbers.h"
#include "io/png.h"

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

static bool write_lot(void *context, const Building *building) {
    Lot lot = building->lot;
    char line[32], *end = line + sizeof line;
    char *text = prepend_number(end, lot.floors, '\n');
    text = prepend_number(prepend_number(text, lot.depth, ','), lot.width, ',');
    text = prepend_number(prepend_number(text, lot.z, ','), lot.x, ',');
    return fwrite(text, (size_t)(end - text), 1, context) == 1;
}

bool lots_csv_write(FILE *file, const City *city, Pool *pool, Error *error) {
    fputs("x,z,width,depth,floors\n", file);
    CityWalk walk = {.pool = pool, .visit = write_lot, .context = file};
    return city_walk(city, &walk, error) || ferror(file);
}

bool map_check_size(const CityOptions *options, Error *error) {
    return (int64_t)options->width * options->depth <= MAX_MAP_PICTURE_CELLS ||
           fail(error, STATUS_BAD_INPUT,
                "a map has at most %d cells (8192x8192), not %dx%d; use a smaller size, or list "
                "the lots instead",
                MAX_MAP_PICTURE_CELLS, options->width, options->depth);
}

// Each cell's lot's floors, or 0.
typedef struct FloorMap {
    uint8_t *floors;
    size_t width, cells;
} FloorMap;

static bool mark_lot(void *context, const Building *building) {
    const FloorMap *map = context;
    Lot lot = building->lot;
    for (int z = lot.z; z < lot.z + lot.depth; z++) {
        memset(&map->floors[(size_t)z * map->width + (size_t)lot.x], lot.floors, lot.width);
    }
    return true;
}

// The memory has `cell_bytes` for each cell, so that it can become the output in place.
static bool map_floors(const City *city, Pool *pool, size_t cell_bytes, FloorMap *map,
                       Error *error) {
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
    return true;
}

bool map_text_write(FILE *file, const City *city, Pool *pool, Error *error) {
    static const uint8_t characters[] = ".123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ#";
    FloorMap map;
    if (!map_floors(city, pool, 1, &map, error)) {
        return false;
    }
    for (size_t start = 0; start < map.cells && !ferror(file); start += map.width) {
        uint8_t *line = &map.floors[start];
        for (size_t x = 0; x < map.width; x++) {
            line[x] = characters[min_int(line[x], sizeof characters - 2)];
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

bool map_png_write(FILE *file, const City *city, Pool *pool, Error *error) {
    FloorMap map;
    if (!map_floors(city, pool, 3, &map, error)) {
        return false;
    }
    uint8_t palette[MAX_FLOORS + 1][3];
    for (int floors = 0, most = city_max_floors(city); floors <= most; floors++) {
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
