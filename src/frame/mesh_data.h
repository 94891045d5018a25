// A mesh on its way from the stream, which builds it, to the renderer, which keeps it.
#pragma once

#include "base/bounds.h"
#include "frame/far_mesh.h"
#include "frame/strategy.h"
#include "kit/model_set.h"
#include "kit/piece.h"

// 0 is no mesh.
typedef struct MeshId {
    uint32_t number;
} MeshId;

// How a mesh is kept, which decides how it is drawn.
typedef enum Storage {
    STORAGE_BUFFER,          // one buffer, one draw
    STORAGE_BUFFER_PER_PART, // a buffer and a draw for each part
    STORAGE_PIECES,          // not baked: one buffer of instances, drawn kind by kind
    STORAGE_POOLED,          // a range of the one buffer, drawn by its base vertex
    STORAGE_RECORDS,         // the same, with a record for each object, which the device culls
    STORAGE_FAR,             // no triangles, but records in the far city's one buffer
} Storage;

// Where a segment, a wall or a building ends in its mesh; it starts where the one before ends.
typedef struct MeshPart {
    uint32_t vertex_end, index_end;
} MeshPart;

// One of the things in a mesh that can be culled apart from the rest.
typedef struct MeshObject {
    Bounds bounds;
    uint32_t first_placement; // what its vertices or pieces count their placements from
    uint32_t end;             // of its indices, or of its pieces
} MeshObject;

// One draw with state of its own.
typedef struct Submesh {
    uint32_t buffer;                   // among those of its mesh
    uint32_t first_index, index_count; // in that buffer
    uint16_t corner[3];                // what the buffer's vertices count from
    uint16_t material;                 // of all its triangles, from STATE_TEXTURE on
} Submesh;

typedef ARRAY(Submesh) SubmeshList;

// The meshes of one store all have one kind of vertex.
typedef enum VertexFormat { VERTICES_OF_CITY, VERTICES_OF_OBJECTS } VertexFormat;

// A scene's objects need what a Vertex and a Placement lack: UVs, and any transform.
typedef struct ObjectVertex {
    float position[3];
    uint32_t normal; // ten bits an axis
    float uv[2];
    ModelColour colour;
    uint32_t object_and_finish; // its transform's number in the mesh, over a byte
} ObjectVertex;

typedef struct ObjectTransform {
    float rows[3][4]; // whose last column is what `origin_cm` leaves over
    int32_t origin_cm[3];
    float lift; // as in ModelInstance
} ObjectTransform;

// They lie in the table of placements.
enum { PLACEMENTS_A_TRANSFORM = sizeof(ObjectTransform) / sizeof(Placement) };

static inline size_t vertex_size(VertexFormat format) {
    return format == VERTICES_OF_CITY ? sizeof(Vertex) : sizeof(ObjectVertex);
}

typedef struct MeshData {
    Storage storage;
    uint16_t tile[2];
    uint64_t identity; // the same whenever this mesh is built; it picks the --shade batch colours
    Mesh mesh;
    ARRAY(ObjectVertex) object_vertices; // these two stand in for the mesh's own, in a scene
    ARRAY(ObjectTransform) object_transforms;
    ARRAY(MeshPart) parts;
    PieceList pieces;
    ARRAY(MeshObject) objects; // for STORAGE_PIECES and STORAGE_RECORDS
    bool objects_repeat;       // each is an instance of all the triangles
    SubmeshList submeshes;     // none for STATE_SHARED
    bool transform_blocks;     // their transforms are kept on the device, for STATE_BLOCK
    bool gradual; // storing it leaves the triangles of a single buffer to be uploaded bit by bit
    FarMesh far;
} MeshData;

// What a driver spends on a buffer and its vertex array besides the contents, as measured on Mesa.
enum { BUFFER_OVERHEAD_BYTES = 4096 };

static inline bool storage_is_shared(Storage storage) {
    return storage == STORAGE_POOLED || storage == STORAGE_RECORDS;
}

// What a mesh of this many bytes takes out of a budget. The shared buffer is there two and a half
// times over while it grows.
static inline size_t storage_cost(Storage storage, size_t bytes) {
    return storage_is_shared(storage) ? bytes / 2 * 5 : bytes;
}

// About the bytes that it will take once it is stored.
size_t mesh_data_cost(const MeshData *data);

// The bytes that its arrays hold now.
size_t mesh_data_capacity(const MeshData *data);

void mesh_data_free(MeshData *data);
