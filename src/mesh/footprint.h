// Buildings that are given by their footprints. Each wall has a placement of its own, in which it
// is a Facade like a plan's.
//
// Walls of any angle share no corners, so a shell is sealed by a lining: its box turned inside out,
// which shows through any crack instead of the sky. A box's walls cross each other and its roof.
#pragma once

#include "building/bays.h"
#include "mesh/roof.h"

// What the parts of one such building share.
typedef struct FootprintSite {
    const Footprint *footprint;
    Placement origin; // at the lot's corner, at its base, in the walls' tint
    bool box;         // windows are left to the material
    bool lined;
    Stack stack;
    Span room_rows;         // which have rooms, and so no lining
    Polygon top, underside; // the footprint's, less the wells of stairs from part to part
} FootprintSite;

// In footprint.c: the whole building, with its rooms if they are asked for.
void add_footprint(Builder *builder, const Building *building, const Interior *interior,
                   const MeshOptions *options, Placement origin);

// In footprint_walls.c. Returns the height at which a flat roof lies between the walls.
int add_footprint_walls(Builder *builder, const FootprintSite *site);

// In footprint_roofs.c: all that is level or slopes, and a canopy's posts.
void add_footprint_roof(Builder *builder, const FootprintSite *site, int deck);

// In footprint_slopes.c. All slopes have one pitch, at which the highest reaches the roof's height.
void add_wing_slopes(Builder *builder, const Footprint *footprint, RoofShape shape,
                     const Wings *wings, const Roof *roof);

// The site's origin, moved to a point.
static inline Placement site_placement(const FootprintSite *site, PointCm point, int y) {
    Placement placement = site->origin;
    placement.x += point.x;
    placement.z += point.z;
    placement_raise(&placement, y);
    return placement;
}
