// Where a group of pieces stands in its tile. Pieces and vertices are whole centimetres in a
// placement's own axes, in which every bay and storey is one cell. So a wall at any angle and of
// any length is built, textured and given windows as if it stood on the grid.
// shaders/placement.glsl applies the same transform to baked and to instanced meshes.
#pragma once

#include "base/array.h"
#include "base/vec3.h"
#include "kit/measures.h"

#include <stdint.h>
#include <string.h>

enum { MAX_PLACEMENTS = UINT16_MAX + 1 }; // in one mesh

typedef struct Placement {
    int32_t x, z;        // the origin, in centimetres from the tile's corner
    float direction[2];  // the world's x and z of the local x axis; a unit vector
    float stretch[2];    // along the local x and y axes
    uint8_t tint[3];     // sRGB, for the materials that take one
    uint8_t order;       // when it starts to appear: see Building
    uint32_t level : 20; // see placement_y
    uint32_t sink : 10;  // how far it sinks to be out of sight, in SINK_STEP_CM
    uint32_t fade : 2;   // one of the FADE_ macros
} Placement;

typedef ARRAY(Placement) PlacementList;

// The origin's height in centimetres.
static inline int placement_y(const Placement *placement) {
    return (int)placement->level - HEIGHT_BIAS_CM;
}

static inline void placement_raise(Placement *placement, int cm) {
    placement->level = (unsigned)((int)placement->level + cm) & 0xFFFFF;
}

// Unturned, unstretched and white, at height 0.
static inline Placement placement_at(int x, int z) {
    return (Placement){
        x, z, {1, 0}, {1, 1}, {UINT8_MAX, UINT8_MAX, UINT8_MAX}, 0, HEIGHT_BIAS_CM, 0, FADE_NEVER};
}

// The origin's height for ground that lies no lower than this. Nearly all of a tile shares a few.
static inline int ground_band_cm(int lowest_cm) {
    enum { BAND_CM = 32 * CELL_CM, BELOW_ALL = 8 * BAND_CM };
    return (lowest_cm + CELL_CM / 2 + BELOW_ALL) / BAND_CM * BAND_CM - BELOW_ALL;
}

static inline Placement placement_for_ground(int lowest_cm, const uint8_t tint[3]) {
    Placement placement = placement_at(0, 0);
    placement_raise(&placement, ground_band_cm(lowest_cm));
    memcpy(placement.tint, tint, sizeof placement.tint);
    return placement;
}

// Two ends, as x and z in centimetres from the tile's corner, from left to right as seen from
// outside. They must differ.
typedef struct WallLine {
    int32_t from[2], to[2];
} WallLine;

// `like`, moved so that the wall's outer face is the plane z = 0, looks towards +z and runs from
// x = 0 to `length_cm`, and so that a storey of one cell is `storey_cm` high.
// For a wall of equal bays, `length_cm` is their number times CELL_CM.
Placement placement_of_wall(Placement like, WallLine line, int length_cm, double storey_cm);

// From local centimetres to centimetres from the tile's corner.
Vec3 placement_point(const Placement *placement, Vec3 local);

// The unit normal, in the world, of a face that has this local one.
Vec3 placement_normal(const Placement *placement, Vec3 local);

// The index of an equal placement, which is appended if there is none. The search suits short
// lists. Negative when memory runs out.
int placement_index(PlacementList *list, Placement placement);
