// An elevation file of any format: where its pixels lie, and a window of them as heights.
#pragma once

#include "map/reader/input.h"

enum { MAX_RASTER_SIDE = 10000000, MAX_CRS_TEXT = 8192 };

// Every `stride`th pixel along one axis, and always the last.
typedef struct RasterSpan {
    int first, last, stride, count;
    double scale; // the raster's own pixels to one of these, which may be an overview's
} RasterSpan;

static inline int span_pixel(const RasterSpan *span, int sample) {
    return sample + 1 < span->count ? span->first + sample * span->stride : span->last;
}

// The first sample at or after this pixel; `count` if there is none.
static inline int span_sample(const RasterSpan *span, int pixel) {
    return pixel > span->last    ? span->count
           : pixel < span->first ? 0
                                 : (pixel - span->first + span->stride - 1) / span->stride;
}

typedef struct RasterWindow {
    // What is wanted, in the raster's pixels. Nothing is if `stride` is 0.
    double low[2], high[2];
    int stride;
    double budget; // bytes that may be decoded for it, where it may be read more sparsely

    RasterSpan x, y;
    float *heights; // metres, row by row; NaN where missing
} RasterWindow;

enum { RASTER_WINDOWS = 2 }; // the town and its surroundings, which a stream gives in one pass

typedef struct Raster Raster;
struct Raster {
    char *path, *member; // as in InputSource
    bool (*read)(const Raster *, MapInput *, RasterWindow windows[RASTER_WINDOWS], Error *);
    int size[2];
    double place[6];   // of a pixel's centre: x = [0] + [1] * column + [2] * row, and y likewise
    char *crs;         // for PROJ; NULL if the file does not say
    int vertical_epsg; // 0, unless it names a vertical crs apart from that
    double missing;    // the value that it names for missing ones, or NaN
    double scale, offset;
    double unit;  // metres, or 0 if only the crs may say
    bool picture; // and so it was refused
};

// Whole pixels that hold what is wanted along an axis, of a level that has this many.
RasterSpan window_span(const RasterWindow *window, int axis, double scale, int pixels, int stride);

// Once its spans are set.
bool window_allocate(RasterWindow *window, Error *error);

// Sets the spans of all that are wanted, at the raster's own size, and allocates them.
bool windows_allocate(const Raster *raster, RasterWindow windows[RASTER_WINDOWS], Error *error);

// Where a row of pixels goes, or NULL if the window has no sample of it.
float *window_row(const RasterWindow *window, int row);

float raster_height(const Raster *raster, double value);

// The text of the file beside it that has this ending. False, with "", if there is none.
bool raster_sidecar(const Raster *raster, const char *ending, char text[MAX_CRS_TEXT]);

// Takes the crs from a .prj file, if there is one.
bool raster_take_prj(Raster *raster, Error *error);

bool fail_cut_short(Error *error);

// Each format fills in a raster from the start of its file.
bool is_geotiff(const MapInput *input);
bool geotiff_describe(Raster *raster, MapInput *input, Error *error);
bool is_ascii_grid(const MapInput *input);
bool ascii_grid_describe(Raster *raster, MapInput *input, Error *error);
bool srtm_corner(const char *name, LonLat *south_west); // false unless the name gives one
bool srtm_describe(Raster *raster, MapInput *input, LonLat south_west, Error *error);
