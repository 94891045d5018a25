// What the walks down the quadtree of tiles share.
#pragma once

#include "view/detail.h"
#include "view/extents.h"
#include "view/horizon.h"
#include "view/summary_cache.h"

typedef struct SelectionContext {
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
} SelectionContext;

static inline bool can_be_seen(const SelectionContext *context, const Bounds *bounds) {
    return !context->culls || (frustum_touches(&context->frustum, bounds) &&
                               !(context->horizon && horizon_hides(context->horizon, bounds)));
}

// A node that a walk has reached.
typedef struct SelectedSquare {
    TileSquare square;
    Bounds bounds;
    double distance; // from where detail is judged
} SelectedSquare;

static inline SelectedSquare select_square(const SelectionContext *context, TileSquare square) {
    Bounds bounds =
        square_bounds(context->city, square, greatest_lift(&context->viewpoint->appearing));
    return (SelectedSquare){square, bounds,
                            bounds_distance(&bounds, context->viewpoint->detail_eye)};
}

// Far squares take up about the same share of the view, so their number depends on neither the
// picture's size nor the city's. They are single tiles as far as the near city reaches.
static inline bool is_far_leaf(const SelectionContext *context, const SelectedSquare *node) {
    double widest = 0.3 * node->distance / context->zoom;
    return node->square.side == 1 ||
           (node->square.side * TILE_METRES <= widest && node->distance >= context->ranges.ground);
}
