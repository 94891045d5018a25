// The elevation files that the options name, found in folders and zip archives too.
#pragma once

#include "map/elevation/raster.h"
#include "map/reader/sieve.h"

typedef ARRAY(Raster) Rasters;

// Describes each. SRTM tiles that do not meet `reach` are not even opened. Free them after a
// failure too.
bool rasters_find(Rasters *rasters, const MapOptions *options, DegreeBox reach, Error *error);
void rasters_free(Rasters *rasters);

bool raster_read(const Raster *raster, const MapOptions *options,
                 RasterWindow windows[RASTER_WINDOWS], Error *error);

// Puts the file's name before the error's message, and is false.
bool blame_raster(const Raster *raster, Error *error);
