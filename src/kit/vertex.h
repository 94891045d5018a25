// The one vertex format. It has no UVs: they derive from the position and the way that it faces.
#pragma once

#include "kit/material.h"
#include "kit/placement.h"
#include "kit/units.h"

typedef struct Vertex {
    // Centimetres in its placement's axes, counted from POSITION_BIAS_CM before the origin, so that
    // kerbs, eaves and the inside of a wall stay positive.
    uint16_t x, y, z;
    uint16_t placement; // index into its mesh's placements
    uint16_t surface;   // facing and material: see surface_pack
    // Box walls: see facade_pack. Elsewhere 0 where the face is square to its facing, 1 + the
    // Facing that its normal leans towards by 45 degrees, or any normal from normal_pack.
    uint16_t extra;
} Vertex;

static inline uint16_t surface_pack(Facing facing, Material material) {
    return (uint16_t)((unsigned)material << 3 | (unsigned)facing);
}

static inline Facing surface_facing(uint16_t surface) {
    return (Facing)(surface & 7);
}

static inline Material surface_material(uint16_t surface) {
    return (Material)(surface >> 3);
}

// Cells count along the placement's axis that the wall follows. Cell c has windows where bit
// (c % 8) of the rhythm is set. `entrance` is the door's cell, or NO_ENTRANCE.
static inline uint16_t facade_pack(unsigned rhythm, int entrance) {
    return (uint16_t)((rhythm & 0xFF) | (unsigned)entrance << 8);
}

static inline int facade_entrance(uint16_t extra) {
    return extra >> 8;
}

// An octahedral map, to about a degree, in which both bytes are at least 1. It is exact for the
// axes. The normal may have any length but zero.
uint16_t normal_pack(Vec3 normal);

extern const Vec3 FACING_NORMALS[FACING_COUNT];

// The facing that a direction is nearest to.
Facing nearest_facing(Vec3 direction);

// These three are in the placement's axes.
Vec3 vertex_position(const Vertex *vertex);
Vec3 vertex_normal(const Vertex *vertex);
// The normal of the plane in which its texture lies.
Vec3 vertex_texture_normal(const Vertex *vertex);

// Indexed triangles, anticlockwise seen from outside.
typedef struct Mesh {
    ARRAY(Vertex) vertices;
    ARRAY(uint32_t) indices;
    PlacementList placements;
} Mesh;

// Keeps the memory.
static inline void mesh_clear(Mesh *mesh) {
    mesh->vertices.count = mesh->indices.count = mesh->placements.count = 0;
}

static inline void mesh_free(Mesh *mesh) {
    array_free(&mesh->vertices);
    array_free(&mesh->indices);
    array_free(&mesh->placements);
}
