// Meshes as the device holds them.
#pragma once

#include "render/buffers.h"
#include "render/far_store.h"
#include "render/scene.h"
#include "render/upload.h"

// Baked triangles: vertices, then indices that count from the first of them.
typedef struct GpuMesh {
    GpuBlock block;
    uint32_t index_offset; // bytes from the start of the buffer
    uint32_t index_count;
    GLint base_vertex; // 0 in a buffer of its own
} GpuMesh;

// A mesh's rows in one of the store's tables.
typedef struct TableRows {
    GpuBlock block;
    uint32_t count; // if 0, there is no block
} TableRows;

// An object as shaders/records.glsl reads it.
typedef struct ObjectRecord {
    int32_t least[3]; // its bounds, in the world's centimetres
    uint32_t index_count;
    int32_t greatest[3];
    uint32_t first_index;
    MeshOrigin origin; // read as a vertex attribute, through the base instance
    uint32_t base_vertex, unused;
} ObjectRecord;

// What shaders/vertex.glsl is told of a draw with state of its own.
typedef struct DrawTransform {
    uint32_t words[4];
} DrawTransform;

typedef struct StoredMesh {
    ARRAY(GpuMesh) baked; // one, or one for each part; none if there are no triangles
    uint64_t identity;    // see MeshData
    uint64_t serial;      // never used twice, unlike a MeshId
    Storage storage;
    MeshOrigin origin;
    TableRows placements, records, transforms;
    int32_t lowest_cm; // of its records' bounds
    size_t bytes;
    size_t sent, unsent; // the bytes of a single buffer that are uploaded, and that are not yet
    SubmeshList submeshes;
    ARRAY(MeshPart) parts; // of a single buffer

    // Pieces lie in the one buffer by kind, and then by object. Those of kind k and object i start
    // at item k * object_count + i, and end at the next.
    ARRAY(uint32_t) piece_starts;
    uint32_t object_count;
    StoredFar far;
} StoredMesh;

struct MeshStore {
    Renderer *renderer;
    VertexFormat format;
    BufferPool buffers;                         // meshes with buffers of their own
    BufferPool pooled;                          // meshes in the shared buffer, in whole pages
    GLuint page_origins;                        // a MeshOrigin for each of its pages,
    size_t pages;                               // of which it has room for this many
    BufferPool placements, records, transforms; // tables that shaders read
    BufferPool far;
    ARRAY(StoredMesh) meshes;
    ARRAY(uint32_t) free_numbers; // has room for every mesh, so that releasing cannot fail
    ARRAY(uint8_t) staging;
    size_t bytes;
    uint64_t uploaded; // bytes since the last frame
};

static inline DrawTransform submesh_transform(const StoredMesh *mesh, const Submesh *submesh) {
    const uint16_t *tile = mesh->origin.tile, *corner = submesh->corner;
    return (DrawTransform){{tile[0] | (uint32_t)tile[1] << 16, mesh->origin.first_placement,
                            corner[0] | (uint32_t)corner[1] << 16, corner[2]}};
}

static inline const StoredMesh *stored_mesh(const MeshStore *store, MeshId mesh) {
    return &store->meshes.items[mesh.number - 1];
}
