#include "render/far_store.h"

bool far_store_add(BufferPool *pool, Uploader *uploader, const FarMesh *mesh, StoredFar *stored,
                   Error *error) {
    size_t size = far_mesh_bytes(mesh);
    *stored = (StoredFar){.buildings = mesh->buildings};
    stored->held = size > 0 && buffers_take_range(pool, size, &stored->block, error);
    if (!stored->held) {
        return size == 0;
    }
    size_t offset = stored->block.offset;
    for (int part = 0; part < FAR_PART_COUNT; part++) {
        size_t bytes = mesh->parts[part].count * sizeof(FarBox);
        stored->starts[part] = (uint32_t)(offset / sizeof(FarBox));
        if (bytes > 0) {
            upload(uploader, pool->shared, offset, mesh->parts[part].items, bytes);
        }
        offset += bytes;
    }
    stored->starts[FAR_PART_COUNT] = (uint32_t)(offset / sizeof(FarBox));
    if (mesh->texels.count > 0) {
        upload(uploader, pool->shared, offset, mesh->texels.items,
               mesh->texels.count * sizeof(FarTexel));
    }
    if (mesh->light.count > 0) {
        upload(uploader, pool->shared, offset, mesh->light.items,
               mesh->light.count * sizeof(LightBlock));
    }
    return true;
}
