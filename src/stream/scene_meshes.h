// Bakes parts of a scene into one mesh. Their vertices stay in their objects' own spaces, and the
// shader applies each one's transform, so that every batch mode reaches the same pixels.
#pragma once

#include "frame/mesh_data.h"
#include "kit/model_scene.h"
#include "stream/submeshes.h"

typedef struct SceneOrder {
    const ScenePart *parts; // of one material; if instanced, of one mesh too
    const uint8_t *levels;  // of detail, for each; or NULL, and all have `level`
    uint32_t part_count;
    int level;
    Batch batch;
    DrawState state;
    int cells; // of the square that grouped them
} SceneOrder;

// As for a MeshRequest.
uint64_t scene_order_key(const SceneOrder *order);

// Of its triangles, as the mesh keeps them.
size_t scene_order_triangles(const SceneOrder *order, const ModelScene *scene);

// Into an empty mesh, whose storage is set. False when memory runs out. Any thread.
bool scene_order_build(const SceneOrder *order, const ModelScene *scene, IndexList *scratch,
                       MeshData *data);
