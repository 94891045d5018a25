// What the walks down the quadtree of tiles share.
#pragma once

#include "view/detail.h"
#include "view/extents.h"
#include "view/horizon.h"
#include "view/summary_cache.h"

typedef struct Sight {
    City *city;
    const Viewpoint *viewpoint;
    DetailRanges ranges;
    Frustum frustum;
    Horizon *horizon; // NULL without occlusion culling
    SummaryCache *summaries;
    double zoom;
    double city_distance; // 0 within it
    int sketch_parts;     // see city_sketch_parts
    bool culls, automatic, draws_ground;
} Sight;

static inline bool can_be_seen(const Sight *sight, const Bounds *bounds) {
    return !sight->culls || (frustum_touches(&sight->frustum, bounds) &&
                             !(sight->horizon && horizon_hides(sight->horizon, bounds)));
}

// A node that a walk has reached.
typedef struct SightedSquare {
    TileSquare square;
    Bounds bounds;
    double distance; // from where detail is judged
} SightedSquare;

static inline SightedSquare sight_square(const Sight *sight, TileSquare square) {
    Bounds bounds = square_bounds(sight->city, square, greatest_lift(&sight->viewpoint->appearing));
    return (SightedSquare){square, bounds, bounds_distance(&bounds, sight->viewpoint->detail_eye)};
}

// Far squares take up about the same share of the view, so their number depends on neither the
// picture's size nor the city's. They are single tiles as far as the near city reaches.
static inline bool is_far_leaf(const Sight *sight, const SightedSquare *node) {
    double widest = 0.3 * node->distance / sight->zoom;
    return node->square.side == 1 ||
           (node->square.side * TILE_METRES <= widest && node->distance >= sight->ranges.ground);
}
