// The grid's ground.
#pragma once

#include "layout/source.h"

enum { GRID_PAVEMENT = FIRST_OWN_LAYER, GRID_LAWN, GRID_PLAZA, GRID_PATH, GRID_LAYER_COUNT };
extern const GroundLayer GRID_LAYERS[GRID_LAYER_COUNT];

void plan_grid_site(CitySource *source, const GroundQuery *query, SitePlan *plan);

// At most half a cell, so that pavements meet only where lots touch.
static inline int grid_pavement_cm(const CityOptions *options) {
    return options->road == 1 ? 60 : 140;
}

// What the parts of that share.
typedef struct GridSite {
    const CityOptions *options;
    int origin_x, origin_z; // the tile's corner cell
    SitePlan *plan;
} GridSite;

// The ground of a district that is neither a lot nor a road, as parks and plazas. Roads run round
// every lot and round the district's edge. The lots are all that can reach the tile with their
// roads. Returns how many of the greens the generator left; removed buildings have freed the rest.
size_t find_greens(const GridSite *site, const LotList *lots, const LotList *standing,
                   const Entries *entries, CoverRects *greens);

void plan_parks(const GridSite *site, const CoverRects *greens, size_t generated);

// The verges of avenues, with their lamps and trees.
void plan_verges(const GridSite *site);
