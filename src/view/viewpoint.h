// All that decides what a frame shows of a city.
#pragma once

#include "building/proxy.h"
#include "frame/appearing.h"
#include "frame/cascades.h"
#include "frame/land.h"

typedef struct Viewpoint {
    const DrawSettings *settings; // with the quality decided
    Lens lens;                    // what the picture is drawn through
    Lens cull_lens;               // the same, unless culling is frozen
    Vec3 detail_eye;              // where sizes on screen are judged from
    Appearing appearing;
    const int *cutaway_cell;  // see Step
    const Cascades *cascades; // NULL without shadows
    LandMesh *land;           // brought up to date, unless it is NULL
    size_t max_own_meshes;
    size_t max_far_bytes; // past this the far city is drawn coarser
    bool lamps_lit;
    bool live;      // tiles that are not laid out are left for later: see city_tile_or_later
    bool ray_casts; // the processor draws the far city's boxes
} Viewpoint;

// Whether each tile's buildings are one mesh, which stays on the device whatever is in view. That
// takes a strategy that can draw part of such a mesh, and buildings that are all meshed alike.
static inline bool meshes_whole_tiles(const Viewpoint *viewpoint) {
    const Strategy *strategy = &viewpoint->settings->strategy;
    return (strategy->batch == BATCH_INSTANCED || strategy_culls_on_device(strategy)) &&
           strategy->detail != DETAIL_AUTO && !viewpoint->cutaway_cell;
}

// The storey limit of all buildings but one that is cut away alone, as in MeshOptions.
static inline int common_storey_limit(const Viewpoint *viewpoint) {
    return viewpoint->cutaway_cell ? 0 : viewpoint->settings->cutaway + 1;
}

// The same, as building_proxy takes it.
static inline int proxy_storey_limit(const Viewpoint *viewpoint) {
    int limit = common_storey_limit(viewpoint);
    return limit > 0 ? limit : NO_STOREY_LIMIT;
}
