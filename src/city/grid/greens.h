// The grid's parks and plazas: the ground of a district that is neither a lot nor a road. Roads run
// round every lot and round the district's edge.
#pragma once

#include "city/source.h"

// Zero is valid and empty.
typedef struct TileGreens {
    // The greens as the generator leaves them, then the ground that removed buildings have freed.
    // Their kind, paths and trees owe nothing to what is built on them.
    LandCover plots;
    size_t generated;
    bool built_on;              // if not, the parts are the plots
    LandCover parts;            // what stored buildings and their roads leave of each, in order
    ARRAY(uint16_t) part_plots; // the plot of each part
} TileGreens;

// False when memory runs out. Any thread.
bool find_greens(CitySource *source, const GroundQuery *query, TileGreens *greens);
void greens_free(TileGreens *greens);
