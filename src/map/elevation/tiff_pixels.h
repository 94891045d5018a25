// A TIFF's pixels. Only the strips or tiles that a window touches are decoded.
#pragma once

#include "map/elevation/raster.h"

#include <tiffio.h>

// The full picture, or one of its overviews.
typedef struct TiffLevel {
    int size[2], block[2]; // a block is a strip or a tile
    uint16_t bits, format; // of a sample
    int pixel_bytes;       // within a block
    bool tiled, coloured;
} TiffLevel;

// It prints nothing. NULL on failure.
TIFF *tiff_open(MapInput *input, Error *error);

// Of the current directory.
TiffLevel tiff_level(TIFF *tiff);
bool tiff_check(TIFF *tiff, const TiffLevel *level, Error *error);

bool tiff_read_windows(const Raster *raster, MapInput *input, RasterWindow windows[RASTER_WINDOWS],
                       Error *error);
