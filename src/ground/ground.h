// What lies and stands on the ground of one tile, as plain data. Where nothing does, the backdrop
// shows: roads on the plane y = -KERB_CM, and fields beyond the map.
#pragma once

#include "base/array.h"
#include "base/hash.h"
#include "kit/material.h"

#include <string.h>

typedef enum GroundDetail {
    GROUND_COARSE, // flat pavements, parks and plazas, and the simplest trees
    GROUND_FINE,   // kerbs, whole trees and street lamps too
} GroundDetail;

// Centimetres from the tile's corner. Nothing lies more than a cell before the tile.
typedef struct GroundPoint {
    int32_t x, y, z;
} GroundPoint;

// A path or a marking lies this much higher than the ground, and what lies on that twice as much.
enum { LAYER_CM = 3 };

// Flat and convex, and anticlockwise seen from outside. A triangle repeats its last corner.
typedef struct GroundFace {
    GroundPoint corners[4];
    TintedMaterial tinted;
} GroundFace;

typedef enum PropKind { PROP_TREE, PROP_FAR_TREE, PROP_LAMP, PROP_KIND_COUNT } PropKind;

typedef struct Prop {
    PropKind kind;
    int x, z;           // of its foot, in centimetres from the tile's corner
    int radius, height; // no part of it reaches further
    uint64_t random;    // chooses a tree's outline and tint
} Prop;

// How thick a trunk and a lamp's post are at the foot, in percent of the prop's radius.
enum { TRUNK_PERCENT = 12, LAMP_POST_PERCENT = 32 };

// Zero is valid and empty.
typedef struct Ground {
    ARRAY(GroundFace) faces;
    ARRAY(Prop) props;
} Ground;

static inline void ground_free(Ground *ground) {
    array_free(&ground->faces);
    array_free(&ground->props);
}

// Closes the gap that faces first <= n < end leave.
static inline void ground_drop_faces(Ground *ground, size_t first, size_t end) {
    if (first < end) {
        memmove(ground->faces.items + first, ground->faces.items + end,
                (ground->faces.count - end) * sizeof(GroundFace));
        ground->faces.count -= end - first;
    }
}

// Ground that is not street, from afar: cells x0 <= x < x1 and z0 <= z < z1 of a tile.
typedef struct CoverRect {
    uint8_t x0, z0, x1, z1;
    TintedMaterial tinted;
} CoverRect;

typedef ARRAY(CoverRect) LandCover;

// Street lamps stand on both edges of every avenue, in the middle of every LAMP_SPACING-th cell
// along it (cells 0, LAMP_SPACING, ... of each district). The shaders light the ground to match.
enum { LAMP_SPACING = 8, LAMP_RADIUS_CM = 30, LAMP_HEIGHT_CM = 520 };

// No tree or lamp is taller than this, or reaches further over an avenue.
enum { MAX_TREE_CM = 1300, MAX_OVERHANG_CM = 220 };

// Random bits for what lies or grows on a cell of the map.
static inline uint64_t cell_random(uint32_t seed, int x, int z) {
    return mix((uint64_t)seed << 32 | (uint32_t)x, (uint64_t)z);
}

typedef enum Cover {
    COVER_STREET, // roads, pavements and squares, and whatever a source does not tell apart
    COVER_GARDEN, // private ground: gardens, courtyards and yards
    COVER_PARK,
    COVER_FIELD,
    COVER_WOOD,
    COVER_WATER,
    COVER_BRIDGE,
    COVER_COUNT
} Cover;

// The ground at one place, as if there were no buildings.
typedef struct GroundSpot {
    Cover cover;
    double height; // metres; only bridges rise
} GroundSpot;
