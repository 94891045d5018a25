// The one vertex format. It has no UVs: they derive from the world position and the facing.
#pragma once

#include "base/array.h"
#include "kit/material.h"
#include "kit/units.h"

#include <stdint.h>

// Positions count centimetres from one cell before a tile's corner, on all three axes, so that
// kerbs and walls on a tile's edge stay positive. A tile and the largest lot fit in 16 bits.
enum { POSITION_BIAS_CM = CELL_CM, NO_ENTRANCE = 255 };

// What every vertex knows of its building.
typedef struct BuildingTag {
    uint8_t colour;   // index into COLOURS
    uint8_t floors;   // how far the building sinks when it is animated
    uint8_t order;    // when it starts to move: see Building
    uint8_t entrance; // box walls: the door's cell along the wall, from the tile's corner
} BuildingTag;

typedef struct Vertex {
    uint16_t x, y, z;
    uint8_t surface; // facing and material: see surface_pack
    // Box walls: bit (c % 8) is set where cell c along the wall, counted from the tile's corner,
    // has windows. Elsewhere 0, or 1 + the Facing that the normal leans towards by 45 degrees.
    uint8_t extra;
    BuildingTag tag;
} Vertex;

static inline uint8_t surface_pack(Facing facing, Material material) {
    return (uint8_t)((unsigned)material << 3 | (unsigned)facing);
}

static inline Facing surface_facing(uint8_t surface) {
    return (Facing)(surface & 7);
}

static inline Material surface_material(uint8_t surface) {
    return (Material)(surface >> 3);
}

// Indexed triangles, anticlockwise seen from outside.
typedef struct Mesh {
    ARRAY(Vertex) vertices;
    ARRAY(uint32_t) indices;
} Mesh;

static inline void mesh_free(Mesh *mesh) {
    array_free(&mesh->vertices);
    array_free(&mesh->indices);
}
