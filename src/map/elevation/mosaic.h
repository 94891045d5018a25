// Resamples rasters into one grid of posts. Those of about one fineness make a layer, and each
// layer fills what the finer ones left.
#pragma once

#include "base/height_grid.h"
#include "map/elevation/raster.h"
#include "map/reader/crs.h"

typedef struct Mosaic {
    HeightGrid *grid;      // NaN until a layer covers a post
    float *sums, *weights; // of the layer in hand
    bool *within;          // for each post, whether any raster lies over it

    // Every few posts in the rasters' coordinates. Between these they are interpolated.
    LonLat *lattice;
    int lattice_columns, lattice_rows;
} Mosaic;

// False when memory runs out. Free it even then.
bool mosaic_init(Mosaic *mosaic, HeightGrid *grid);
void mosaic_free(Mosaic *mosaic);

// For the rasters that follow.
void mosaic_set_crs(Mosaic *mosaic, const Projection *projection, const Crs *crs);

// Where a raster's pixels are, and how large they are on the map.
typedef struct RasterFit {
    double to_pixel[6]; // the inverse of Raster.place
    double pixel_metres;
} RasterFit;

// False if the raster's place makes no sense there.
bool raster_fit(RasterFit *fit, const Raster *raster, const Projection *projection, const Crs *crs);

// The pixels that the grid needs, which may be none, at up to this many samples to a step.
RasterWindow mosaic_window(const Mosaic *mosaic, const Raster *raster, const RasterFit *fit,
                           int samples);

// Interpolates bilinearly, across the seams between tiles too.
void mosaic_add(Mosaic *mosaic, const Raster *raster, const RasterFit *fit,
                const RasterWindow *window);

// Ends the layer. Near the finer ones it is raised or lowered to meet them.
// False when memory runs out.
bool mosaic_lay(Mosaic *mosaic, double pixel_metres);
