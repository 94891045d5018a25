// Far meshes as the device holds them: all in one buffer, which shaders read as a texture.
#pragma once

#include "frame/far_mesh.h"
#include "render/buffers.h"
#include "render/upload.h"

typedef struct StoredFar {
    GpuBlock block;
    bool held;                           // else it is empty, and has no block
    uint32_t starts[1 + FAR_PART_COUNT]; // each part's first record in the buffer; then the texels'
    uint32_t buildings;
} StoredFar;

// The pool's unit is a FarBox.
bool far_store_add(BufferPool *pool, Uploader *uploader, const FarMesh *mesh, StoredFar *stored,
                   Error *error);
