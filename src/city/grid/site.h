// What the parts of the grid's ground share. Each appends, and is false when memory runs out.
#pragma once

#include "city/grid/greens.h"
#include "ground/paving.h"

typedef struct GroundSite {
    const CityOptions *options;
    int origin_x, origin_z; // the tile's corner cell
    bool fine;
    Ground *ground;
} GroundSite;

bool ground_parks(const GroundSite *site, const TileGreens *greens);

// The verges of avenues, with their lamps and trees.
bool ground_verges(const GroundSite *site);

static inline PropKind site_tree(const GroundSite *site) {
    return site->fine ? PROP_TREE : PROP_FAR_TREE;
}
