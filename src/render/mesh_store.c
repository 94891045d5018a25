#include "render/mesh_store.h"

#include "base/numbers.h"
#include "render/state.h"

#include <string.h>

MeshStore *mesh_store_create(Renderer *renderer) {
    MeshStore *store = calloc(1, sizeof *store);
    if (store) {
        store->renderer = renderer;
        store->buffers.max_bytes = SIZE_MAX;
        store->buffers.unit = sizeof(Vertex);
        store->far.unit = sizeof(FarBox);
        store->placements.unit = sizeof(Placement);
    }
    return store;
}

void mesh_store_prepare(MeshStore *store, UploadMethod method, size_t max_bytes) {
    store->renderer->uploader.method = method;
    store->buffers.max_bytes = max_bytes;
}

void mesh_store_destroy(MeshStore *store) {
    if (!store) {
        return;
    }
    buffers_free(&store->buffers);
    buffers_free(&store->placements);
    buffers_free(&store->far);
    array_free(&store->meshes);
    array_free(&store->free_numbers);
    array_free(&store->staging);
    free(store);
}

static UploadPlace place_of(const MeshStore *store, GpuBlock block) {
    return block.buffer
               ? (UploadPlace){block.buffer, 0, block_size(&store->buffers, block), GL_STATIC_DRAW}
               : (UploadPlace){.buffer = store->buffers.shared, .offset = block.offset};
}

// Small parts go up in one piece, which also lets their indices be counted from 0.
static bool upload_part(MeshStore *store, const MeshData *data, MeshPart start, MeshPart end,
                        MeshOrigin origin, const GpuMesh *gpu) {
    size_t size = gpu->index_offset + gpu->index_count * sizeof(uint32_t);
    if (!array_reserve(&store->staging, size)) {
        return false;
    }
    uint8_t *bytes = store->staging.items;
    const MeshOrigin header[BUFFER_HEADER_BYTES / sizeof origin] = {origin};
    memcpy(bytes, header, sizeof header);
    memcpy(bytes + sizeof header, data->mesh.vertices.items + start.vertex_end,
           (end.vertex_end - start.vertex_end) * sizeof(Vertex));
    for (uint32_t i = 0; i < gpu->index_count; i++) {
        uint32_t index = data->mesh.indices.items[start.index_end + i] - start.vertex_end;
        memcpy(bytes + gpu->index_offset + i * sizeof index, &index, sizeof index);
    }
    upload_spans(&store->renderer->uploader, place_of(store, gpu->block), &(ByteSpan){bytes, size},
                 1);
    return true;
}

// The next `size` bytes of a mesh's single buffer.
static void upload_more(MeshStore *store, const MeshData *data, StoredMesh *mesh, size_t size) {
    const GpuMesh *gpu = mesh->baked.items;
    const MeshOrigin header[BUFFER_HEADER_BYTES / sizeof mesh->origin] = {mesh->origin};
    const ByteSpan all[] = {
        {header, gpu->block.buffer ? sizeof header : 0},
        {data->mesh.vertices.items, data->mesh.vertices.count * sizeof(Vertex)},
        {data->mesh.indices.items, gpu->index_count * sizeof(uint32_t)},
    };
    ByteSpan spans[COUNT_OF(all)];
    size_t count = 0;
    for (size_t i = 0, start = 0; i < COUNT_OF(all); start += all[i++].size) {
        size_t from = max_size(start, mesh->sent);
        size_t to = min_size(start + all[i].size, mesh->sent + size);
        if (from < to) {
            spans[count++] = (ByteSpan){(const uint8_t *)all[i].bytes + (from - start), to - from};
        }
    }
    UploadPlace place = place_of(store, gpu->block);
    place.offset += mesh->sent;
    place.whole_size = mesh->sent == 0 ? place.whole_size : 0;
    upload_spans(&store->renderer->uploader, place, spans, count);
    mesh->sent += size;
    mesh->unsent -= size;
    store->uploaded += size;
}

static bool store_triangles(MeshStore *store, const MeshData *data, MeshPart start, MeshPart end,
                            StoredMesh *mesh, Error *error) {
    bool shared = data->storage == STORAGE_SHARED;
    size_t before_indices =
        (shared ? 0 : BUFFER_HEADER_BYTES) + (end.vertex_end - start.vertex_end) * sizeof(Vertex);
    GpuMesh gpu = {.index_count = end.index_end - start.index_end};
    size_t size = before_indices + gpu.index_count * sizeof(uint32_t);
    if (gpu.index_count == 0) {
        return true;
    }
    if (!array_reserve(&mesh->baked, 1)) {
        return fail_memory(error);
    }
    if (!(shared ? buffers_take_range : buffers_take_buffer)(&store->buffers, size, &gpu.block,
                                                             error)) {
        return false;
    }
    gpu.index_offset = gpu.block.offset + (uint32_t)before_indices;
    mesh->baked.items[mesh->baked.count++] = gpu;
    mesh->bytes += block_bytes(&store->buffers, gpu.block);
    if (data->storage == STORAGE_BUFFER_PER_PART) {
        store->uploaded += size;
        return upload_part(store, data, start, end, mesh->origin, &gpu) || fail_memory(error);
    }
    mesh->unsent = size;
    if (!data->gradual) {
        upload_more(store, data, mesh, size);
    }
    return true;
}

// A stable counting sort, so that pieces of one kind keep the order that the other modes draw.
static bool store_pieces(const PieceList *pieces, StoredMesh *mesh) {
    if (!array_reserve(&mesh->pieces, pieces->count)) {
        return false;
    }
    uint32_t counts[MAX_PIECE_KINDS] = {0};
    for (size_t i = 0; i < pieces->count; i++) {
        counts[pieces->items[i].kind]++;
    }
    for (int kind = 1; kind < MAX_PIECE_KINDS; kind++) {
        mesh->kind_ends[kind] = mesh->kind_ends[kind - 1] + counts[kind - 1];
    }
    for (size_t i = 0; i < pieces->count; i++) {
        Piece *piece = &mesh->pieces.items[mesh->kind_ends[pieces->items[i].kind]++];
        *piece = pieces->items[i];
        piece->placement += mesh->origin.first_placement;
    }
    mesh->pieces.count = pieces->count;
    mesh->bytes += pieces->count * sizeof(Piece);
    return true;
}

static bool store_placements(MeshStore *store, const PlacementList *placements, StoredMesh *mesh,
                             Error *error) {
    size_t size = placements->count * sizeof(Placement);
    mesh->placed =
        size > 0 && buffers_take_range(&store->placements, size, &mesh->placements, error);
    if (mesh->placed) {
        mesh->origin.first_placement = mesh->placements.offset / sizeof(Placement);
        mesh->bytes += block_bytes(&store->placements, mesh->placements);
        store->uploaded += size;
        upload(&store->renderer->uploader, store->placements.shared, mesh->placements.offset,
               placements->items, size);
    }
    return mesh->placed || size == 0;
}

static bool store_submeshes(const SubmeshList *submeshes, StoredMesh *mesh) {
    if (!array_reserve(&mesh->submeshes, submeshes->count)) {
        return false;
    }
    for (size_t i = 0; i < submeshes->count; i++) {
        mesh->submeshes.items[mesh->submeshes.count++] = submeshes->items[i];
    }
    return true;
}

static bool store_far(MeshStore *store, const FarMesh *far, StoredMesh *mesh, Error *error) {
    if (!far_store_add(&store->far, &store->renderer->uploader, far, &mesh->far, error)) {
        return false;
    }
    mesh->bytes = mesh->far.held ? block_bytes(&store->far, mesh->far.block) : 0;
    store->uploaded += far_mesh_bytes(far);
    return true;
}

static bool fill(MeshStore *store, const MeshData *data, StoredMesh *mesh, Error *error) {
    if (data->storage == STORAGE_FAR) {
        return store_far(store, &data->far, mesh, error);
    }
    if (!store_placements(store, &data->mesh.placements, mesh, error)) {
        return false;
    }
    if (!store_submeshes(&data->submeshes, mesh)) {
        return fail_memory(error);
    }
    if (data->storage == STORAGE_PIECES) {
        return store_pieces(&data->pieces, mesh) || fail_memory(error);
    }
    MeshPart start = {0};
    for (size_t i = 0; i < data->parts.count; start = data->parts.items[i++]) {
        bool kept = data->storage == STORAGE_BUFFER_PER_PART
                        ? store_triangles(store, data, start, data->parts.items[i], mesh, error)
                        : array_push(&mesh->parts, data->parts.items[i]) || fail_memory(error);
        if (!kept) {
            return false;
        }
    }
    MeshPart end = {(uint32_t)data->mesh.vertices.count, (uint32_t)data->mesh.indices.count};
    return data->storage == STORAGE_BUFFER_PER_PART ||
           store_triangles(store, data, (MeshPart){0}, end, mesh, error);
}

bool mesh_store_add(MeshStore *store, const MeshData *data, MeshId *mesh, size_t *bytes,
                    Error *error) {
    if (store->free_numbers.count == 0) {
        if (!array_reserve(&store->free_numbers, store->meshes.count + 1) ||
            !array_push(&store->meshes, (StoredMesh){0})) {
            return fail_memory(error);
        }
        store->free_numbers.items[store->free_numbers.count++] = (uint32_t)store->meshes.count;
    }
    MeshId id = {store->free_numbers.items[--store->free_numbers.count]};
    StoredMesh *stored = &store->meshes.items[id.number - 1];
    *stored = (StoredMesh){.storage = data->storage,
                           .origin.tile = {data->tile[0], data->tile[1]},
                           .identity = data->identity,
                           .serial = ++store->renderer->mesh_serial};

    bool filled = fill(store, data, stored, error);
    store->bytes += stored->bytes;
    if (!filled) {
        mesh_store_release(store, id);
        return false;
    }
    *mesh = id;
    *bytes = storage_cost(stored->storage, stored->bytes) + array_bytes(&stored->submeshes);
    return true;
}

bool mesh_store_upload(MeshStore *store, MeshId mesh, const MeshData *data, size_t bytes) {
    StoredMesh *stored = &store->meshes.items[mesh.number - 1];
    if (stored->unsent > 0) {
        upload_more(store, data, stored, min_size(bytes, stored->unsent));
    }
    return stored->unsent == 0;
}

void mesh_store_release(MeshStore *store, MeshId mesh) {
    StoredMesh *stored = &store->meshes.items[mesh.number - 1];
    for (size_t i = 0; i < stored->baked.count; i++) {
        buffers_give_back(&store->buffers, stored->baked.items[i].block);
    }
    if (stored->placed) {
        buffers_give_back(&store->placements, stored->placements);
    }
    if (stored->far.held) {
        buffers_give_back(&store->far, stored->far.block);
    }
    array_free(&stored->baked);
    array_free(&stored->parts);
    array_free(&stored->pieces);
    array_free(&stored->submeshes);
    store->bytes -= stored->bytes;
    store->free_numbers.items[store->free_numbers.count++] = mesh.number;
}
