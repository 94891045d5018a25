// Esri's ASCII grid: a header of names and numbers, then the heights from the north-west on.
#include "map/elevation/raster.h"

#include "base/numbers.h"
#include "map/reader/values.h"

#include <math.h>
#include <string.h>
#include <strings.h>

typedef enum GridKey {
    GRID_COLUMNS,
    GRID_ROWS,
    GRID_WEST_EDGE,
    GRID_SOUTH_EDGE,
    GRID_WEST_CENTRE,
    GRID_SOUTH_CENTRE,
    GRID_STEP,
    GRID_STEP_X,
    GRID_STEP_Y,
    GRID_MISSING,
    GRID_KEY_COUNT
} GridKey;

static const char *const KEYS[GRID_KEY_COUNT] = {" ncols ",
                                                 " nrows ",
                                                 " xllcorner ",
                                                 " yllcorner ",
                                                 " xllcenter xllcentre ",
                                                 " yllcenter yllcentre ",
                                                 " cellsize ",
                                                 " dx ",
                                                 " dy ",
                                                 " nodata_value nodata "};

enum { MAX_WORD = 400 }; // -3.4e38 is often written out in full

typedef struct WordReader {
    MapInput *input;
    size_t at;
    char word[MAX_WORD + 1];
    size_t length;
    Error *error;
} WordReader;

static size_t byte_order_mark(const MapInput *input) {
    return input->size >= 3 && memcmp(input->chunk, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

// Some programs write the decimal comma of the system's language.
static bool next_word(WordReader *reader) {
    MapInput *input = reader->input;
    size_t length = 0, at = reader->at;
    for (bool ended = false; !ended && input->size > 0;) {
        for (; at < input->size && !ended; at++) {
            char c = input->chunk[at];
            if ((unsigned char)c > ' ' && length < MAX_WORD) {
                reader->word[length++] = (char)(c == ',' ? '.' : c);
            } else {
                ended = length > 0;
            }
        }
        if (!ended && (at = 0, !input_next(input, reader->error))) {
            return false;
        }
    }
    reader->at = at;
    reader->length = length;
    reader->word[length] = '\0';
    return (length > 0 && length < MAX_WORD) || fail_cut_short(reader->error);
}

static bool read_number(const WordReader *reader, double *value) {
    if (read_decimal(reader->word, reader->length, value)) {
        return true;
    }
    *value = NAN;
    return one_of(reader->word, " nan -nan null * ") ||
           fail(reader->error, STATUS_BAD_INPUT,
                "'%.40s' is no number; mend it or download it again", reader->word);
}

static GridKey find_key(const char *word) {
    GridKey key = 0;
    while (key < GRID_KEY_COUNT && !one_of(word, KEYS[key])) {
        key++;
    }
    return key;
}

// Leaves the first height as the reader's word.
static bool read_header(WordReader *reader, double values[GRID_KEY_COUNT]) {
    for (GridKey key = 0; key < GRID_KEY_COUNT; key++) {
        values[key] = NAN;
    }
    while (next_word(reader)) {
        GridKey key = find_key(reader->word);
        if (key == GRID_KEY_COUNT) {
            return true;
        }
        if (!next_word(reader) || !read_number(reader, &values[key])) {
            break;
        }
    }
    return false;
}

static bool read_row(WordReader *reader, const Raster *raster, RasterWindow *windows, int row) {
    float *heights[] = {window_row(&windows[0], row), window_row(&windows[1], row)};
    int taken[RASTER_WINDOWS] = {0};
    for (int column = 0; column < raster->size[0]; column++) {
        if ((row > 0 || column > 0) && !next_word(reader)) {
            return false;
        }
        for (int w = 0; w < RASTER_WINDOWS; w++) {
            const RasterSpan *span = &windows[w].x;
            if (heights[w] && taken[w] < span->count && span_pixel(span, taken[w]) == column) {
                double value;
                if (!read_number(reader, &value)) {
                    return false;
                }
                heights[w][taken[w]++] = raster_height(raster, value);
            }
        }
    }
    return true;
}

static bool ascii_grid_read(const Raster *raster, MapInput *input,
                            RasterWindow windows[RASTER_WINDOWS], Error *error) {
    WordReader reader = {input, byte_order_mark(input), .error = error};
    double values[GRID_KEY_COUNT];
    bool read = read_header(&reader, values) && windows_allocate(raster, windows, error);
    for (int row = 0; read && row <= max_int(windows[0].y.last, windows[1].y.last); row++) {
        read = read_row(&reader, raster, windows, row);
    }
    return read;
}

bool is_ascii_grid(const MapInput *input) {
    size_t at = byte_order_mark(input);
    while (at < input->size && (unsigned char)input->chunk[at] <= ' ' && input->chunk[at]) {
        at++;
    }
    return input->size >= at + 5 && (strncasecmp(input->chunk + at, "ncols", 5) == 0 ||
                                     strncasecmp(input->chunk + at, "nrows", 5) == 0);
}

static double either(double first, double second) {
    return isnan(first) ? second : first;
}

bool ascii_grid_describe(Raster *raster, MapInput *input, Error *error) {
    WordReader reader = {input, byte_order_mark(input), .error = error};
    double values[GRID_KEY_COUNT];
    if (!read_header(&reader, values)) {
        return false;
    }
    double dx = either(values[GRID_STEP_X], values[GRID_STEP]);
    double dy = either(values[GRID_STEP_Y], values[GRID_STEP]);
    double west = either(values[GRID_WEST_CENTRE], values[GRID_WEST_EDGE] + dx / 2);
    double south = either(values[GRID_SOUTH_CENTRE], values[GRID_SOUTH_EDGE] + dy / 2);
    if (!(values[GRID_COLUMNS] >= 1 && values[GRID_ROWS] >= 1 && dx > 0 && dy > 0) ||
        isnan(west + south)) {
        return fail(error, STATUS_BAD_INPUT,
                    "its header needs ncols, nrows, xllcorner, yllcorner and cellsize; mend it");
    }
    raster->size[0] = (int)min_real(values[GRID_COLUMNS], MAX_RASTER_SIDE + 1);
    raster->size[1] = (int)min_real(values[GRID_ROWS], MAX_RASTER_SIDE + 1);
    double place[] = {west, dx, 0, south + (raster->size[1] - 1) * dy, 0, -dy};
    memcpy(raster->place, place, sizeof place);
    raster->missing = values[GRID_MISSING];
    raster->read = ascii_grid_read;
    return raster_take_prj(raster, error);
}
