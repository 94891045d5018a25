// Buildings that are given by their outlines. Each wall has a placement of its own, in which it is
// a Facade like a plan's.
//
// Walls of any angle share no corners, so a shell is sealed by a lining: its box turned inside out,
// which shows through any crack instead of the sky. A box's walls cross each other and its roof.
#pragma once

#include "city/outlined.h"
#include "mesh/roof.h"

// What the parts of one such building share.
typedef struct OutlineSite {
    const Outline *outline;
    Placement origin; // at the lot's corner, at its base, in the walls' tint
    bool box;         // windows are left to the material
    bool lined;
} OutlineSite;

// In outline_walls.c. Returns the height at which a flat roof lies between the walls.
int add_outline_walls(Builder *builder, const OutlineSite *site);

// In outline_roofs.c: all that is level or slopes, and a canopy's posts.
void add_outline_roof(Builder *builder, const OutlineSite *site, int deck);

// In outline_slopes.c. All slopes have one pitch, at which the highest reaches the roof's height.
void add_wing_slopes(Builder *builder, const Outline *outline, RoofShape shape, const Wings *wings,
                     const Roof *roof);

// The site's origin, moved to a point.
static inline Placement site_placement(const OutlineSite *site, PointCm point, int y) {
    Placement placement = site->origin;
    placement.x += point.x;
    placement.z += point.z;
    placement_raise(&placement, y);
    return placement;
}
