// What the parts of ground_mesh share. Each appends, and is false when memory runs out.
#pragma once

#include "city/greens.h"
#include "mesh/ground.h"
#include "mesh/paving.h"
#include "mesh/props.h"

typedef struct GroundSite {
    const CityOptions *options;
    int origin_x, origin_z; // the tile's corner cell
    bool fine;
    // Generated lots keep their distance, but stored ones can be anywhere. These are those near
    // the tile, with their pavements.
    GroundRectList stored;
    Mesh *mesh;
} GroundSite;

bool ground_parks(const GroundSite *site, const GreenList *greens);

// The verges of avenues, with their lamps and trees.
bool ground_verges(const GroundSite *site);

static inline PropKind site_tree(const GroundSite *site) {
    return site->fine ? PROP_TREE : PROP_FAR_TREE;
}

static inline bool touches_stored(const GroundSite *site, GroundRect area) {
    for (size_t i = 0; i < site->stored.count; i++) {
        if (areas_overlap(area, site->stored.items[i])) {
            return true;
        }
    }
    return false;
}
