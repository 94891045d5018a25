// The renderer as an engine sees it: a store for its meshes, and a call that draws a frame.
#pragma once

#include "frame/frame.h"
#include "frame/stats.h"
#include "render/renderer.h"

typedef struct MeshStore MeshStore;

// NULL when memory runs out.
MeshStore *mesh_store_create(Renderer *renderer, VertexFormat format);

// All its meshes must have been released.
void mesh_store_destroy(MeshStore *store);

// Goes before a frame's meshes are added. Spare buffers are let go to stay within `max_bytes`.
void mesh_store_prepare(MeshStore *store, UploadMethod method, size_t max_bytes);

// Says how many bytes the mesh takes out of a budget.
bool mesh_store_add(MeshStore *store, const MeshData *data, MeshId *mesh, size_t *bytes,
                    Error *error);

// Uploads so many more bytes of a gradual mesh, and says whether that makes it whole.
bool mesh_store_upload(MeshStore *store, MeshId mesh, const MeshData *data, size_t bytes);

void mesh_store_release(MeshStore *store, MeshId mesh);

// A bit for each of the frame's cascades that is not kept from an earlier frame.
unsigned renderer_lacking_shadows(const Renderer *renderer, const Frame *frame);

// Submits the frame, and adds its draws, triangles, uploads and their times to `stats`.
bool renderer_draw(Renderer *renderer, MeshStore *store, const Frame *frame, FrameStats *stats,
                   Error *error);
