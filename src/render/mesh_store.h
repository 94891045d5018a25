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
} GpuMesh;

typedef struct StoredMesh {
    Storage storage;
    MeshOrigin origin;
    GpuBlock placements; // a range of the table, if `placed`
    bool placed;
    size_t bytes;
    size_t sent, unsent; // the bytes of a single buffer that are uploaded, and that are not yet
    SubmeshList submeshes;
    uint64_t serial;       // never used twice, unlike a MeshId
    uint64_t identity;     // see MeshData
    ARRAY(GpuMesh) baked;  // one, or one for each part; none if there are no triangles
    ARRAY(MeshPart) parts; // of a single buffer
    PieceList pieces;      // sorted by kind
    uint32_t kind_ends[MAX_PIECE_KINDS];
    StoredFar far;
} StoredMesh;

struct MeshStore {
    Renderer *renderer;
    BufferPool buffers;
    BufferPool placements; // its shared buffer is the table that the vertex shader reads
    BufferPool far;
    ARRAY(StoredMesh) meshes;
    ARRAY(uint32_t) free_numbers; // has room for every mesh, so that releasing cannot fail
    ARRAY(uint8_t) staging;
    size_t bytes;
    uint64_t uploaded; // bytes since the last frame
};

static inline const StoredMesh *stored_mesh(const MeshStore *store, MeshId mesh) {
    return &store->meshes.items[mesh.number - 1];
}
