#include "map/elevation/raster.h"

#include "base/numbers.h"
#include "base/system/files.h"
#include "base/text.h"

#include <ctype.h>
#include <math.h>

RasterSpan window_span(const RasterWindow *window, int axis, double scale, int pixels, int stride) {
    int first = (int)clamp_real(floor((window->low[axis] + 0.5) / scale - 0.5), 0, pixels - 1);
    int last = (int)clamp_real(ceil((window->high[axis] + 0.5) / scale - 0.5), first, pixels - 1);
    first -= first % stride;
    return (RasterSpan){first, last, stride, 1 + (last - first + stride - 1) / stride, scale};
}

bool window_allocate(RasterWindow *window, Error *error) {
    size_t count = (size_t)window->x.count * (size_t)window->y.count;
    window->heights = malloc(count * sizeof *window->heights);
    return window->heights || fail_memory(error);
}

bool windows_allocate(const Raster *raster, RasterWindow windows[RASTER_WINDOWS], Error *error) {
    for (RasterWindow *window = windows; window < windows + RASTER_WINDOWS; window++) {
        if (window->stride > 0) {
            window->x = window_span(window, 0, 1, raster->size[0], window->stride);
            window->y = window_span(window, 1, 1, raster->size[1], window->stride);
            if (!window_allocate(window, error)) {
                return false;
            }
        }
    }
    return true;
}

float *window_row(const RasterWindow *window, int row) {
    if (!window->heights) {
        return NULL;
    }
    int sample = span_sample(&window->y, row);
    return sample < window->y.count && span_pixel(&window->y, sample) == row
               ? window->heights + (size_t)sample * (size_t)window->x.count
               : NULL;
}

// Files often use one of the usual marks for missing values without saying so.
float raster_height(const Raster *raster, double value) {
    enum { DEEPEST = -11000, HIGHEST = 9000 };
    double metres = (value * raster->scale + raster->offset) * raster->unit;
    bool missing = fabs(value - raster->missing) <= 1e-7 * fabs(value) || value == -9999 ||
                   value == -32768 || value == -32767 || value == -999999;
    return !missing && metres >= DEEPEST && metres <= HIGHEST ? (float)metres : NAN;
}

static bool read_start(InputSource source, char text[MAX_CRS_TEXT]) {
    MapInput input;
    MapOptions silent = {0};
    bool read = input_open(&input, &silent, source, NULL);
    size_t mark = read && input.size >= 3 && memcmp(input.chunk, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    snprintf(text, MAX_CRS_TEXT, "%.*s", read ? (int)(input.size - mark) : 0,
             read ? input.chunk + mark : "");
    input_close(&input);
    return *text != '\0';
}

bool raster_sidecar(const Raster *raster, const char *ending, char text[MAX_CRS_TEXT]) {
    char name[PATH_MAX + 8];
    snprintf(name, PATH_MAX, "%s", raster->member ? raster->member : raster->path);
    *text = '\0';
    for (int endings = 0; endings < 2 && strchr(base_name(name), '.'); endings++) { // .asc.gz
        char *dot = strrchr(name, '.');
        memcpy(dot, ending, strlen(ending) + 1);
        for (int upper = 0; upper < 2; upper++) {
            InputSource source = {raster->member ? raster->path : name,
                                  .member = raster->member ? name : NULL};
            if (file_stamp(source.path).kind == FILE_REGULAR && read_start(source, text)) {
                return true;
            }
            for (char *letter = dot; *letter; letter++) {
                *letter = (char)toupper(*letter);
            }
        }
        *dot = '\0';
    }
    return false;
}

bool raster_take_prj(Raster *raster, Error *error) {
    char text[MAX_CRS_TEXT];
    if (!raster_sidecar(raster, ".prj", text)) {
        return true;
    }
    const char *units = strcasestr(text, "Zunits"); // as ArcInfo wrote them, before WKT
    if (units && strncasecmp(units + 6 + strspn(units + 6, " \t"), "feet", 4) == 0) {
        raster->unit = FOOT_METRES;
    }
    raster->crs = strchr(text, '[') ? strdup(text) : NULL;
    return raster->crs || !strchr(text, '[') || fail_memory(error);
}

bool fail_cut_short(Error *error) {
    return fail(error, STATUS_BAD_INPUT, "the file is cut short or damaged; download it again");
}
