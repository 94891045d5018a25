// Level ground at y = 0 and the kerbs round it, with rectangles cut out.
#pragma once

#include "city/building.h"
#include "ground/ground.h"

// Centimetres from a tile's corner.
typedef struct GroundRect {
    int x0, z0, x1, z1;
} GroundRect;

typedef ARRAY(GroundRect) GroundRectList;

static inline GroundRect area_of_cells(int x0, int z0, int x1, int z1) {
    return (GroundRect){x0 * CELL_CM, z0 * CELL_CM, x1 * CELL_CM, z1 * CELL_CM};
}

static inline GroundRect area_grown(GroundRect area, int margin) {
    return (GroundRect){area.x0 - margin, area.z0 - margin, area.x1 + margin, area.z1 + margin};
}

static inline bool areas_overlap(GroundRect a, GroundRect b) {
    return a.x0 < b.x1 && b.x0 < a.x1 && a.z0 < b.z1 && b.z0 < a.z1;
}

GroundRect face_bounds(const GroundFace *face);

// These append, and are false when memory runs out.

// A whole area, at any height.
bool pave_sheet(Ground *ground, GroundRect area, int y, TintedMaterial tinted);

// The part of an area that lies in none of the holes.
bool pave_area(Ground *ground, GroundRect area, TintedMaterial tinted, const GroundRect *holes,
               size_t hole_count);

// The part of an area round a massing whose lot has its corner in cell x, z of the tile. A sunken
// sheet under it hides the road until the building has risen.
bool pave_round_massing(Ground *ground, GroundRect area, TintedMaterial tinted,
                        const Massing *massing, int x, int z);

// Kerbs down to the road, except along the neighbours, of which the area itself may be one.
bool pave_kerbs(Ground *ground, GroundRect area, const GroundRect *neighbours,
                size_t neighbour_count);
