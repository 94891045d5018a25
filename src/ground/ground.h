// What lies and stands on the ground of one tile, as plain data. Where nothing does, the backdrop
// shows: roads on the plane y = -KERB_CM, and fields beyond the city.
#pragma once

#include "base/array.h"
#include "base/hash.h"
#include "base/numbers.h"
#include "base/polygon.h"
#include "kit/material.h"

#include <string.h>

typedef enum GroundDetail {
    GROUND_LAMPS,  // nothing else
    GROUND_FAR,    // land cover
    GROUND_COARSE, // flat pavements, parks and paths, and the simplest trees
    GROUND_FINE,   // kerbs, whole trees and street lamps too
} GroundDetail;

enum { TILE_CM = TILE_CELLS * CELL_CM };

static inline bool has_lamps(GroundDetail detail) {
    return detail == GROUND_LAMPS || detail == GROUND_FINE;
}

// Centimetres from a tile's corner.
typedef struct GroundRect {
    int x0, z0, x1, z1;
} GroundRect;

#define NO_AREA                                                                                    \
    { INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN }

static inline GroundRect area_of_cells(int x0, int z0, int x1, int z1) {
    return (GroundRect){x0 * CELL_CM, z0 * CELL_CM, x1 * CELL_CM, z1 * CELL_CM};
}

static inline GroundRect area_grown(GroundRect area, int margin) {
    return (GroundRect){area.x0 - margin, area.z0 - margin, area.x1 + margin, area.z1 + margin};
}

static inline GroundRect area_holding(GroundRect area, PointCm point) {
    return (GroundRect){min_int(area.x0, point.x), min_int(area.z0, point.z),
                        max_int(area.x1, point.x), max_int(area.z1, point.z)};
}

static inline bool areas_overlap(GroundRect a, GroundRect b) {
    return a.x0 < b.x1 && b.x0 < a.x1 && a.z0 < b.z1 && b.z0 < a.z1;
}

static inline GroundRect areas_shared(GroundRect a, GroundRect b) {
    return (GroundRect){max_int(a.x0, b.x0), max_int(a.z0, b.z0), min_int(a.x1, b.x1),
                        min_int(a.z1, b.z1)};
}

// Anticlockwise from the least x and z, and round again.
static inline PointCm area_corner(GroundRect area, int corner) {
    return (PointCm){corner & 2 ? area.x1 : area.x0, (corner + 1) & 2 ? area.z1 : area.z0};
}

typedef struct GroundPoint {
    int32_t x, y, z;
} GroundPoint;

// A decal lies this much higher than the ground, and what lies on that twice as much.
enum { LAYER_CM = 3 };

// Flat and convex, and anticlockwise seen from outside. A triangle repeats its last corner.
typedef struct GroundFace {
    GroundPoint corners[4];
    TintedMaterial tinted;
} GroundFace;

typedef ARRAY(GroundFace) GroundFaces;

static inline bool is_triangle(const GroundFace *face) {
    return memcmp(&face->corners[2], &face->corners[3], sizeof *face->corners) == 0;
}

static inline GroundRect face_bounds(const GroundFace *face) {
    GroundRect area = NO_AREA;
    for (int i = 0; i < 4; i++) {
        area = area_holding(area, (PointCm){face->corners[i].x, face->corners[i].z});
    }
    return area;
}

typedef enum PropKind {
    PROP_TREE,
    PROP_FAR_TREE,
    PROP_LAMP,
    PROP_FLOODLIGHT, // only at GROUND_LAMPS: it is not drawn, but lights all within its radius
    PROP_KIND_COUNT
} PropKind;

typedef struct Prop {
    PropKind kind;
    int x, z;           // of its foot, in centimetres from the tile's corner
    int radius, height; // no part of it reaches further
    uint64_t random;    // chooses a tree's outline and tint
    int lift;           // of its foot above the terrain, on a bridge
} Prop;

typedef ARRAY(Prop) PropList;

// How thick a trunk and a lamp's post are at the foot, in percent of the prop's radius.
enum { TRUNK_PERCENT = 12, LAMP_POST_PERCENT = 32 };

// Zero is valid and empty.
typedef struct Ground {
    GroundFaces faces; // whose heights count from the terrain
    GroundFaces aloft; // whose heights are absolute, as a bridge's are
    PropList props;
} Ground;

static inline void ground_free(Ground *ground) {
    array_free(&ground->faces);
    array_free(&ground->aloft);
    array_free(&ground->props);
}

// Ground that is not street, from afar: cells x0 <= x < x1 and z0 <= z < z1 of a tile.
typedef struct CoverRect {
    uint8_t x0, z0, x1, z1;
    TintedMaterial tinted;
} CoverRect;

// A straight stretch of a street, a railway or a path, from afar.
typedef struct CoverStrip {
    PointCm from, to;
    int half_width;
    TintedMaterial tinted;
} CoverStrip;

typedef ARRAY(CoverRect) CoverRects;
typedef ARRAY(CoverStrip) CoverStrips;

// No two rectangles overlap, and the strips lie on them. The backdrop shows between. Zero is valid.
typedef struct LandCover {
    CoverRects rects;
    CoverStrips strips;
} LandCover;

static inline void land_cover_free(LandCover *cover) {
    array_free(&cover->rects);
    array_free(&cover->strips);
}

// Street lamps stand on both edges of every avenue, in the middle of every LAMP_SPACING-th cell
// along it (cells 0, LAMP_SPACING, ... of each district).
enum { LAMP_SPACING = 8, LAMP_RADIUS_CM = 30, LAMP_HEIGHT_CM = 520 };

// No tree or lamp is taller than this, or reaches further over an avenue.
enum { MAX_TREE_CM = 1300, MAX_OVERHANG_CM = 220 };

// Random bits for what lies or grows on a cell of the city.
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
    double height; // metres. A source counts it from the terrain, so that only its bridges rise
} GroundSpot;
