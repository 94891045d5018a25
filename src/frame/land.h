// The terrain as a frame draws it: the triangles of all that lies round the eye, coarser with
// distance. Where there are none, the plain shows.
#pragma once

#include "base/array.h"
#include "base/bounds.h"
#include "terrain/terrain.h"

// No point of the mesh is further than this from its true place on the screen.
#define LAND_ERROR_PIXELS 3.0
// Nor is its depth more than this many times too great: see shaders/hills.vert.
#define LAND_PUSH 1.3

enum { LAND_SECTORS = 32, LAND_RINGS = 6, LAND_PARTS = LAND_SECTORS * LAND_RINGS };

typedef struct LandVertex {
    float position[3]; // metres from the mesh's origin
    float lean[2];     // x and z of its normal
} LandVertex;

typedef struct LandPart {
    uint32_t first_index, index_count;
    Bounds bounds;
    bool seen; // in this frame
} LandPart;

typedef struct LandMesh {
    uint64_t key; // of all that decides the triangles
    Vec3 origin;
    bool under_city; // and not only on its horizon
    double error;    // metres, for each metre from the eye
    ARRAY(LandVertex) vertices;
    ARRAY(uint32_t) indices;
    LandPart parts[LAND_PARTS]; // sector by sector, and outwards in each
} LandMesh;

static inline void land_mesh_free(LandMesh *mesh) {
    array_free(&mesh->vertices);
    array_free(&mesh->indices);
}
