// What a source says of one tile's ground: shapes on layers, of which the highest shows, and the
// structures and props that stand on them. Places are centimetres from the tile's corner.
#pragma once

#include "base/rotation.h"
#include "ground/ground.h"

typedef enum LayerRole {
    LAYER_SURFACE,
    LAYER_BACKDROP, // the land shader paints it, so only whole ground has faces for it
    LAYER_DECAL,    // paint and paths: quadrilaterals that lie on a surface
    LAYER_WATER,    // runs on under the layers above it, which become bridges
    LAYER_HIDDEN,   // under a ground floor, where it shows only until the building has risen
} LayerRole;

typedef struct GroundLayer {
    TintedMaterial tinted;
    int level; // centimetres; a decal that is let into a surface takes the surface's
    LayerRole role;
    int lost_in; // if not 0, a lower layer that shows instead where this lies straight on it
} GroundLayer;

// From the bottom up. A source has a table of the layers below SOURCE_LAYERS.
enum {
    BASE_LAYER,   // covers the whole tile
    AVENUE_LAYER, // the backdrop's markings
    FIRST_OWN_LAYER,
    SOURCE_LAYERS = 27,
    COUNTRY_LAYER = SOURCE_LAYERS, // the backdrop beyond the city's edge, and its crops
    CROP_LAYER,
    STORED_LAYER, // the pavements of stored buildings
    FLOOR_LAYER,
    LAYER_COUNT,
};

typedef struct SiteShape {
    GroundRect bounds;
    uint32_t first, count; // of its ring in SitePlan.points; with none it is its bounds
    int layer;
} SiteShape;

// Set the fields down to `whole`, and leave the others zero.
typedef struct SitePlan {
    const GroundLayer *layers;
    GroundRect frame; // what lies beyond it is left out
    GroundDetail detail;
    bool whole; // nothing is left to the land shader, and decals are let into the surfaces

    ARRAY(SiteShape) shapes;
    ARRAY(PointCm) points;
    CoverStrips strips; // the lines of far ground
    Ground standing;    // structures and props
    uint32_t used;      // a bit for each layer that has shapes
    bool has_rings;     // on layers that are not decals
    bool out_of_memory;
} SitePlan;

static inline uint32_t shape_corners(const SiteShape *shape) {
    return shape->count ? shape->count : 4;
}

static inline PointCm shape_corner(const SitePlan *plan, const SiteShape *shape, uint32_t corner) {
    return shape->count ? plan->points.items[shape->first + corner]
                        : area_corner(shape->bounds, (int)corner);
}

const GroundLayer *site_layer(const SitePlan *plan, int layer);

// For each layer in use, the lowest that looks the same, so that no edge need part them.
void site_plan_looks(const SitePlan *plan, int looks[LAYER_COUNT]);

void site_plan_rect(SitePlan *plan, int layer, GroundRect rect);

// The inside is to the left of every edge, seen from above.
void site_plan_ring(SitePlan *plan, int layer, const PointCm *points, size_t count);

// A straight length of path or paint, with square ends.
void site_plan_strip(SitePlan *plan, int layer, PointXZ from, PointXZ to, int half_width);

// A centre line with round ends. No two points in a row may be equal.
void site_plan_line(SitePlan *plan, int layer, const PointCm *points, size_t count, int half_width);

// A face of a hedge, a wall or a bridge. Its heights count from the ground.
void site_plan_face(SitePlan *plan, GroundFace face);

// The same with absolute heights, which the terrain does not move.
void site_plan_aloft(SitePlan *plan, GroundFace face);

// These are left out if their feet are not within the frame.
void site_plan_tree(SitePlan *plan, PointCm foot, int radius, int height, uint64_t random);
void site_plan_lamp(SitePlan *plan, PointCm foot);
void site_plan_raised_lamp(SitePlan *plan, PointCm foot, int lift);

// Floodlights this far apart leave nothing between them dark.
enum { FLOODLIGHT_PITCH_CM = 400 };
void site_plan_floodlight(SitePlan *plan, PointCm foot);

// Cuts a convex quadrilateral out of the structures.
void site_plan_clear(SitePlan *plan, const PointCm hole[4]);

// For a plan with no rings, and much quicker than a sweep: cuts the rectangles down to what shows
// of them. Decals stay as they are.
void site_plan_flatten(SitePlan *plan);

void site_plan_free(SitePlan *plan);

// The builder. These may change the plan, and are false if memory runs out or has done.

// Appends one surface with no cracks or overlaps, with its kerbs, banks and parapets, and all that
// stands on it.
bool build_ground(SitePlan *plan, Ground *ground);

// Replaces the cover with the plan as it is seen from afar.
bool build_land_cover(SitePlan *plan, LandCover *cover);
