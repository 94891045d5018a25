// A building as the city knows it: a lot, a look and a massing. Its plan is made on demand.
#pragma once

#include "base/array.h"
#include "base/numbers.h"
#include "building/use.h"
#include "kit/style.h"
#include "kit/units.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct CellRect {
    int x, z, width, depth;
} CellRect;

static inline CellRect rect_grown(CellRect rect, int cells) {
    return (CellRect){rect.x - cells, rect.z - cells, rect.width + 2 * cells,
                      rect.depth + 2 * cells};
}

static inline bool rects_overlap(CellRect a, CellRect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.z < b.z + b.depth && b.z < a.z + a.depth;
}

static inline CellRect rect_union(CellRect a, CellRect b) {
    int x = min_int(a.x, b.x), z = min_int(a.z, b.z);
    return (CellRect){x, z, max_int(a.x + a.width, b.x + b.width) - x,
                      max_int(a.z + a.depth, b.z + b.depth) - z};
}

typedef struct Lot {
    int32_t x, z; // the corner cell, which names the building
    uint8_t width, depth, floors;
} Lot;

// A building before it is made: enough to count it, and to tell whether it is displaced. No two of
// a source have the same corner.
typedef struct PlacedLot {
    Lot lot;
    uint32_t order : 8; // as in Building
    uint32_t key : 24;  // the source's own note of what stands here
} PlacedLot;

typedef ARRAY(PlacedLot) LotList;

// Cells x0 <= x < x1 and z0 <= z < z1, counted from the lot's corner, from the ground up.
typedef struct Block {
    uint8_t x0, z0, x1, z1, floors;
} Block;

// The cells of a plant room or another crown, on the highest roof over them. None if x0 == x1.
typedef struct RoofStructure {
    uint8_t x0, z0, x1, z1;
} RoofStructure;

enum {
    MAX_BLOCKS = 3,
    ROOF_STRUCTURE_CM = 240,      // its height above the roof
    ROOF_STRUCTURE_INSET_CM = 40, // from its cells' edges
    TRIM_REACH_CM = 95,           // how far an ornate building's trim stands out from its walls
};

// A plan may have the first PLAN_ROOF_SHAPES. The others are for footprints and roof structures.
typedef enum RoofShape {
    ROOF_FLAT,
    ROOF_GABLED,
    ROOF_HIPPED,
    ROOF_PYRAMIDAL,
    ROOF_SKILLION,
    ROOF_DOME,
    ROOF_ONION,
    ROOF_ROUND, // a barrel
    ROOF_GAMBREL,
    ROOF_MANSARD,
    ROOF_HALF_HIPPED,
    ROOF_SIDE_HIPPED,
    ROOF_SHAPE_COUNT,
    PLAN_ROOF_SHAPES = ROOF_PYRAMIDAL,
} RoofShape;

extern const char *const ROOF_SHAPE_NAMES[ROOF_SHAPE_COUNT];

typedef enum Crown {
    CROWN_PLANT, // a plant room, which only a flat roof has
    CROWN_MAST,
    CROWN_PYRAMID,
    CROWN_SPIRE,
    CROWN_DOME,
    CROWN_STEPS,
    CROWN_CHIMNEY,
    CROWN_STACK,
    CROWN_COUNT
} Crown;

extern const char *const CROWN_NAMES[CROWN_COUNT];

// All that a plan does not say about how a building looks.
typedef struct Look {
    uint8_t style, colour; // indices into STYLES and COLOURS
    RoofStructure roof;
    uint8_t roof_shape; // a RoofShape
    bool ridge_across;  // ridges follow the shorter sides
    uint8_t crown;      // a Crown: what the roof structure is
    bool ornate : 1;    // its facades have relief
    bool furnished : 1; // its rooms have purposes, and all that goes with them
    uint8_t use : 6;    // a BuildingUse; if it is unknown, the style decides
} Look;

// The building is the union of the blocks, which may overlap. Together they touch all four sides
// of the lot, and the tallest has the lot's floors.
typedef struct Massing {
    Block blocks[MAX_BLOCKS];
    uint8_t block_count;
    // On every storey, an external segment of a wall along x (or z) is a window where bit
    // (c % 8) is set, c being its cell's x (or z) in the city. Only the entrance overrides this.
    uint8_t windows_x, windows_z;
    // The one entrance is in this ground-floor cell, on a side that lies on the lot's boundary.
    uint8_t entrance_x, entrance_z, entrance_facing;
} Massing;

// Names a building for as long as it stands, in every run. Generated and stored buildings go by
// their corners; a source that has names of its own sets SOURCE_ID in them.
typedef uint64_t BuildingId;
#define SOURCE_ID (UINT64_C(1) << 63)

static inline BuildingId corner_id(int x, int z) {
    return (uint64_t)z << 32 | (uint32_t)x;
}

// From a lot's corner cell to where the plan's corner stands, along the city's axes. It lets a
// turned plan grow past its corner with nothing moving.
typedef struct Shift {
    int16_t x, z; // centimetres, at most CELL_CM either way
} Shift;

typedef struct Plan Plan;
typedef struct Proxy Proxy;
typedef struct Footprint Footprint;

typedef struct Building {
    Lot lot;
    Look look;
    Massing massing; // meaningless where `proxy` is set
    // Placement order in its district: the lot's number, scaled down to fit when there are more
    // than 256 lots.
    uint8_t order;
    // 0 for a generated building. Otherwise it differs after every change, so it can key a cache.
    uint32_t revision;
    Shift shift;
    // The height of its ground floor, from which all its own heights count, and how far below that
    // its walls go on to meet the ground. See building/seat.h.
    uint32_t base_bits : 21; // centimetres, in two's complement
    uint32_t foundation_dm : 11;
    double
        angle; // degrees about the plan's corner, anticlockwise seen from above; 0 <= angle < 360
    // These belong to the city or its source, and are NULL where the massing tells the truth.
    const Plan *edited;
    const Footprint *footprint; // of a building that follows no grid; its lot only encloses it
    const Proxy *proxy;         // there is one with either of those
} Building;

typedef ARRAY(Building) BuildingList;

static inline int building_base_cm(const Building *building) {
    enum { SIGN = 1 << 20 };
    return (building->base_bits ^ SIGN) - SIGN;
}

// In metres.
static inline double building_base(const Building *building) {
    return building_base_cm(building) * 0.01;
}

static inline double building_foundation(const Building *building) {
    return building->foundation_dm * 0.1;
}

// No part of a flat-roofed building with this many floors and a plant room is higher.
static inline int building_top_cm(int floors) {
    return floors * CELL_CM + ROOF_STRUCTURE_CM;
}
