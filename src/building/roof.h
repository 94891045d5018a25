// Where pitched roofs lie and how high they rise. Meshes and proxies both follow this.
#pragma once

#include "base/numbers.h"
#include "building/plan.h"

// A roof slopes at 7 in 10 from its eaves, or less where it would rise above ROOF_MAX_RISE_CM.
enum { ROOF_MAX_RISE_CM = 480 };

// Slopes cross the walls a knee above the last storey. Eaves stand out from there, and further at a
// corner. Boxes have none.
enum { ROOF_KNEE_CM = 20, EAVES_CM = 30, EAVES_REACH_CM = 75 };

// Whether it rises to a point, and not to ridges.
static inline bool roof_is_peaked(RoofShape shape) {
    return shape == ROOF_PYRAMIDAL || shape == ROOF_DOME || shape == ROOF_ONION;
}

// Whether it has a main slope to each side of a ridge, and walls at the ridge's ends.
static inline bool roof_has_gables(RoofShape shape) {
    return shape == ROOF_GABLED || shape == ROOF_ROUND || shape == ROOF_GAMBREL ||
           shape == ROOF_HALF_HIPPED;
}

// The shape that stands in for it on a box, and fits under it.
static inline RoofShape roof_simplified(RoofShape shape) {
    return shape < ROOF_ROUND ? shape : shape < ROOF_MANSARD ? ROOF_GABLED : ROOF_HIPPED;
}

static inline int roof_rise(int span_cm) {
    return min_int(span_cm / 2 * 7 / 10, ROOF_MAX_RISE_CM);
}

// The roof over a rectangle of cells, which has no parapet. Hips are as steep as the sides.
typedef struct RoofPitch {
    bool ridge_along_z; // the longer side, or x over a square; gables may be `ridge_across`
    int rise_cm;
} RoofPitch;

static inline RoofPitch roof_pitch(Block block, const Look *look) {
    int width = block.x1 - block.x0, depth = block.z1 - block.z0;
    bool along_z = (depth > width) != (look->ridge_across && look->roof_shape == ROOF_GABLED);
    return (RoofPitch){along_z, roof_rise((along_z ? width : depth) * CELL_CM)};
}

static inline Covering roof_covering(const Look *look) {
    return look->colour == COLOUR_HIGHLIGHT ? (Covering){MATERIAL_PLASTER, COLOUR_HIGHLIGHT}
                                            : style_covering(&STYLES[look->style], look->colour);
}

typedef ARRAY(Block) BlockList;

// Appends the rectangles that carry roofs, storey by storey. Together they cover the floor that has
// no floor above it. None can grow within that, so they overlap where wings meet, and their roofs
// cut valleys into each other. False when memory runs out.
bool plan_roofs(const Plan *plan, BlockList *roofs);

// The same for a massing whose lower blocks do not surround taller ones: block `index`, carried on
// through a core of its own height.
Block massing_roof(const Massing *massing, int index);
