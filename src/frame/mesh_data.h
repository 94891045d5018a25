// A mesh on its way from the stream, which builds it, to the renderer, which keeps it.
#pragma once

#include "frame/far_mesh.h"
#include "frame/strategy.h"
#include "kit/piece.h"

// 0 is no mesh.
typedef struct MeshId {
    uint32_t number;
} MeshId;

// How a mesh is kept, which decides how it is drawn.
typedef enum Storage {
    STORAGE_BUFFER,          // one buffer, one draw
    STORAGE_BUFFER_PER_PART, // a buffer and a draw for each part
    STORAGE_PIECES,          // not baked: instances, drawn kind by kind with all other meshes'
    STORAGE_SHARED,          // a range of one buffer that a single indirect draw reads
    STORAGE_FAR,             // no triangles, but records in the far city's one buffer
} Storage;

// Where a segment, a wall or a building ends in its mesh; it starts where the one before ends.
typedef struct MeshPart {
    uint32_t vertex_end, index_end;
} MeshPart;

// One draw with state of its own.
typedef struct Submesh {
    uint32_t buffer;                   // among those of its mesh
    uint32_t first_index, index_count; // in that buffer
    uint16_t corner[3];                // what the buffer's vertices count from
    uint16_t material;                 // of all its triangles, from STATE_TEXTURE on
} Submesh;

typedef ARRAY(Submesh) SubmeshList;

typedef struct MeshData {
    Storage storage;
    uint16_t tile[2];
    uint64_t identity; // the same whenever this mesh is built; it picks the --shade batch colours
    Mesh mesh;
    ARRAY(MeshPart) parts;
    PieceList pieces;
    SubmeshList submeshes; // none for STATE_SHARED
    bool gradual; // storing it leaves the triangles of a single buffer to be uploaded bit by bit
    FarMesh far;
} MeshData;

// What a driver spends on a buffer and its vertex array besides the contents, as measured on Mesa.
enum { BUFFER_OVERHEAD_BYTES = 4096 };

// What a mesh of this many bytes takes out of a budget. Pieces are also gathered and copied to a
// buffer for each frame, and the shared buffer is there two and a half times over while it grows.
static inline size_t storage_cost(Storage storage, size_t bytes) {
    return storage == STORAGE_PIECES   ? bytes / 4 * 13
           : storage == STORAGE_SHARED ? bytes / 2 * 5
                                       : bytes;
}

// About the bytes that it will take once it is stored.
size_t mesh_data_cost(const MeshData *data);

// The bytes that its arrays hold now.
size_t mesh_data_capacity(const MeshData *data);

void mesh_data_free(MeshData *data);
