// SRTM's .hgt: a square of big-endian heights, whose outer posts lie on whole degrees.
#include "map/elevation/raster.h"

#include "base/numbers.h"
#include "base/system/files.h"

#include <ctype.h>
#include <string.h>

enum { COARSE_SIDE = 1201, FINE_SIDE = 3601 };

static bool read_degrees(const char *text, const char *signs, size_t digits, double *degrees) {
    const char *sign = *text ? strchr(signs, toupper((unsigned char)*text)) : NULL;
    if (!sign || strspn(text + 1, "0123456789") != digits) {
        return false;
    }
    *degrees = (double)strtol(text + 1, NULL, 10) * (sign == signs ? 1 : -1);
    return true;
}

bool srtm_corner(const char *name, LonLat *south_west) {
    for (const char *at = base_name(name); *at; at++) {
        if (read_degrees(at, "NS", 2, &south_west->lat) &&
            read_degrees(at + 3, "EW", 3, &south_west->lon)) {
            return true;
        }
    }
    return false;
}

static bool read_bytes(MapInput *input, size_t *at, uint8_t *to, size_t count, Error *error) {
    for (size_t part; count > 0; count -= part, to += part, *at += part) {
        if (*at == input->size) {
            *at = 0;
            if (!input_next(input, error) || (input->size == 0 && !fail_cut_short(error))) {
                return false;
            }
        }
        part = min_size(count, input->size - *at);
        memcpy(to, input->chunk + *at, part);
    }
    return true;
}

static bool srtm_read(const Raster *raster, MapInput *input, RasterWindow windows[RASTER_WINDOWS],
                      Error *error) {
    if (!windows_allocate(raster, windows, error)) {
        return false;
    }
    uint8_t bytes[FINE_SIDE][2];
    size_t at = 0;
    for (int row = 0; row <= max_int(windows[0].y.last, windows[1].y.last); row++) {
        if (!read_bytes(input, &at, bytes[0], 2 * (size_t)raster->size[0], error)) {
            return false;
        }
        for (RasterWindow *window = windows; window < windows + RASTER_WINDOWS; window++) {
            float *heights = window_row(window, row);
            for (int i = 0; heights && i < window->x.count; i++) {
                const uint8_t *pair = bytes[span_pixel(&window->x, i)];
                heights[i] = raster_height(raster, (int16_t)(pair[0] << 8 | pair[1]));
            }
        }
    }
    return true;
}

bool srtm_describe(Raster *raster, MapInput *input, LonLat south_west, Error *error) {
    while (input->size > 0 &&
           input->total <= UINT64_C(2) * FINE_SIDE * FINE_SIDE) { // only its size tells
        if (!input_next(input, error)) {
            return false;
        }
    }
    int side = input->total == UINT64_C(2) * COARSE_SIDE * COARSE_SIDE ? COARSE_SIDE : FINE_SIDE;
    if (input->total != 2 * (uint64_t)side * (uint64_t)side) {
        return fail(
            error, STATUS_BAD_INPUT,
            "the file is cut short, or is no SRTM tile of 1 or 3 seconds; download it again");
    }
    double step = 1.0 / (side - 1),
           place[] = {south_west.lon, step, 0, south_west.lat + 1, 0, -step};
    memcpy(raster->place, place, sizeof place);
    raster->size[0] = raster->size[1] = side;
    raster->read = srtm_read;
    raster->crs = strdup("EPSG:4326");
    return raster->crs || fail_memory(error);
}
