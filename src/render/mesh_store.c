#include "render/mesh_store.h"

#include "base/numbers.h"
#include "render/gl_changes.h"
#include "render/state.h"
#include "render/submit_measures.h"

#include <string.h>

MeshStore *mesh_store_create(Renderer *renderer, VertexFormat format) {
    MeshStore *store = calloc(1, sizeof *store);
    if (store) {
        store->renderer = renderer;
        store->format = format;
        store->buffers = (BufferPool){
            .name = "mesh", .unit = vertex_size(format), .format = format, .max_bytes = SIZE_MAX};
        store->pooled =
            (BufferPool){.name = "all meshes", .unit = PAGE_VERTICES * vertex_size(format)};
        store->placements = (BufferPool){.name = "placements", .unit = sizeof(Placement)};
        store->records = (BufferPool){.name = "object records", .unit = sizeof(ObjectRecord)};
        size_t aligned =
            max_size((size_t)renderer->device.uniform_alignment, sizeof(DrawTransform));
        store->transforms = (BufferPool){.name = "transforms", .unit = aligned};
        store->far = (BufferPool){.name = "far city", .unit = sizeof(FarBox)};
    }
    return store;
}

void mesh_store_prepare(MeshStore *store, UploadMethod method, size_t max_bytes) {
    store->renderer->uploader.method = method;
    store->buffers.max_bytes = max_bytes;
    gl_changes_take(); // those of overlays and the like, which are not this frame's
}

void mesh_store_destroy(MeshStore *store) {
    if (!store) {
        return;
    }
    buffers_free(&store->buffers);
    buffers_free(&store->pooled);
    glDeleteBuffers(1, &store->page_origins);
    buffers_free(&store->placements);
    buffers_free(&store->records);
    buffers_free(&store->transforms);
    buffers_free(&store->far);
    array_free(&store->meshes);
    array_free(&store->free_numbers);
    array_free(&store->staging);
    free(store);
}

static BufferPool *pool_of(MeshStore *store, Storage storage) {
    return storage_is_shared(storage) ? &store->pooled : &store->buffers;
}

static size_t vertex_count(const MeshData *data) {
    return data->mesh.vertices.count + data->object_vertices.count;
}

// Room to put together what is to be uploaded. NULL when memory runs out.
static void *staging_for(MeshStore *store, size_t size, Error *error) {
    return array_reserve(&store->staging, size + 1) || fail_memory(error) ? store->staging.items
                                                                          : NULL;
}

static UploadPlace place_of(const MeshStore *store, GpuBlock block) {
    return block.buffer
               ? (UploadPlace){block.buffer, 0, block_size(&store->buffers, block), GL_STATIC_DRAW}
               : (UploadPlace){.buffer = store->pooled.shared, .offset = block.offset};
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
        {data->object_vertices.items, data->object_vertices.count * sizeof(ObjectVertex)},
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
    bool shared = storage_is_shared(data->storage);
    BufferPool *pool = pool_of(store, data->storage);
    size_t before_indices = (shared ? 0 : BUFFER_HEADER_BYTES) +
                            (end.vertex_end - start.vertex_end) * vertex_size(store->format);
    GpuMesh gpu = {.index_count = end.index_end - start.index_end};
    size_t size = before_indices + gpu.index_count * sizeof(uint32_t);
    if (gpu.index_count == 0) {
        return true;
    }
    if (!array_reserve(&mesh->baked, 1)) {
        return fail_memory(error);
    }
    if (!(shared ? buffers_take_range : buffers_take_buffer)(pool, size, &gpu.block, error)) {
        return false;
    }
    gpu.index_offset = gpu.block.offset + (uint32_t)before_indices;
    gpu.base_vertex = (GLint)(gpu.block.offset / vertex_size(store->format));
    mesh->baked.items[mesh->baked.count++] = gpu;
    mesh->bytes += block_bytes(pool, gpu.block);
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

static bool store_baked(MeshStore *store, const MeshData *data, StoredMesh *mesh, Error *error) {
    MeshPart start = {0};
    for (size_t i = 0; i < data->parts.count; start = data->parts.items[i++]) {
        bool kept = data->storage == STORAGE_BUFFER_PER_PART
                        ? store_triangles(store, data, start, data->parts.items[i], mesh, error)
                        : array_push(&mesh->parts, data->parts.items[i]) || fail_memory(error);
        if (!kept) {
            return false;
        }
    }
    MeshPart end = {(uint32_t)vertex_count(data), (uint32_t)data->mesh.indices.count};
    return data->storage == STORAGE_BUFFER_PER_PART ||
           store_triangles(store, data, (MeshPart){0}, end, mesh, error);
}

// A stable counting sort, so that pieces of one kind keep the order that the other modes draw.
static void sort_pieces(const MeshData *data, StoredMesh *mesh, Piece *sorted) {
    uint32_t next[PIECE_KINDS + 1] = {0};
    for (size_t i = 0; i < data->pieces.count; i++) {
        next[data->pieces.items[i].kind + 1]++;
    }
    for (int kind = 0; kind < PIECE_KINDS; kind++) {
        next[kind + 1] += next[kind];
    }
    for (size_t object = 0, i = 0; object < mesh->object_count; object++) {
        for (size_t kind = 0; kind < PIECE_KINDS; kind++) {
            mesh->piece_starts.items[kind * mesh->object_count + object] = next[kind];
        }
        for (; i < data->objects.items[object].end; i++) {
            Piece *piece = &sorted[next[data->pieces.items[i].kind]++];
            *piece = data->pieces.items[i];
            piece->placement +=
                mesh->origin.first_placement + data->objects.items[object].first_placement;
        }
    }
    mesh->piece_starts.items[(size_t)PIECE_KINDS * mesh->object_count] = next[PIECE_KINDS];
}

static bool store_pieces(MeshStore *store, const MeshData *data, StoredMesh *mesh, Error *error) {
    size_t size = data->pieces.count * sizeof(Piece);
    if (size == 0) {
        return true;
    }
    mesh->object_count = (uint32_t)data->objects.count;
    if (!array_reserve(&mesh->baked, 1) ||
        !array_reserve(&mesh->piece_starts, PIECE_KINDS * data->objects.count + 1)) {
        return fail_memory(error);
    }
    GpuMesh gpu = {0};
    Piece *sorted = staging_for(store, size, error);
    if (!sorted || !buffers_take_buffer(&store->buffers, size, &gpu.block, error)) {
        return false;
    }
    mesh->baked.items[mesh->baked.count++] = gpu;
    mesh->bytes += block_bytes(&store->buffers, gpu.block);
    sort_pieces(data, mesh, sorted);
    upload_spans(&store->renderer->uploader, place_of(store, gpu.block), &(ByteSpan){sorted, size},
                 1);
    store->uploaded += size;
    return true;
}

// A row is one unit of the table's pool.
static bool store_rows(MeshStore *store, BufferPool *table, const void *bytes, size_t count,
                       TableRows *rows, StoredMesh *mesh, Error *error) {
    size_t size = count * table->unit;
    if (count == 0) {
        return true;
    }
    if (!buffers_take_range(table, size, &rows->block, error)) {
        return false;
    }
    rows->count = (uint32_t)count;
    mesh->bytes += block_bytes(table, rows->block);
    store->uploaded += size;
    upload(&store->renderer->uploader, table->shared, rows->block.offset, bytes, size);
    return true;
}

static void release_rows(BufferPool *table, TableRows rows) {
    if (rows.count > 0) {
        buffers_give_back(table, rows.block);
    }
}

static bool store_page_origins(MeshStore *store, const MeshData *data, StoredMesh *mesh,
                               Error *error) {
    size_t pages = store->pooled.shared_size / store->pooled.unit;
    if (pages > store->pages) {
        if (!buffer_grow(&store->page_origins, store->pages * sizeof(MeshOrigin),
                         pages * sizeof(MeshOrigin), "page origins", error)) {
            return false;
        }
        store->pages = pages;
    }
    size_t count = (vertex_count(data) + PAGE_VERTICES - 1) / PAGE_VERTICES;
    MeshOrigin *origins = staging_for(store, count * sizeof *origins, error);
    if (!origins) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        origins[i] = mesh->origin;
    }
    GpuBlock block = mesh->baked.items->block;
    upload(&store->renderer->uploader, store->page_origins,
           block.offset / store->pooled.unit * sizeof *origins, origins, count * sizeof *origins);
    mesh->bytes += block_size(&store->pooled, block) / store->pooled.unit * sizeof *origins;
    store->uploaded += count * sizeof *origins;
    return true;
}

// Rounded outwards.
static void set_corner(int32_t corner[3], Vec3 metres, int outwards) {
    corner[0] = (int32_t)(metres.x * 100) + outwards;
    corner[1] = (int32_t)(metres.y * 100) + outwards;
    corner[2] = (int32_t)(metres.z * 100) + outwards;
}

static bool store_records(MeshStore *store, const MeshData *data, StoredMesh *mesh, Error *error) {
    ObjectRecord *records = staging_for(store, data->objects.count * sizeof *records, error);
    if (!records) {
        return false;
    }
    const GpuMesh *baked = mesh->baked.items;
    size_t count = 0;
    for (size_t i = 0; i < data->objects.count; i++) {
        const MeshObject *object = &data->objects.items[i];
        uint32_t start = i == 0 || data->objects_repeat ? 0 : object[-1].end;
        ObjectRecord *record = &records[count];
        *record = (ObjectRecord){
            .index_count = object->end - start,
            .first_index = (uint32_t)(baked->index_offset / sizeof(uint32_t)) + start,
            .origin = mesh->origin,
            .base_vertex = (uint32_t)baked->base_vertex,
        };
        record->origin.first_placement += object->first_placement;
        set_corner(record->least, object->bounds.min, -1);
        set_corner(record->greatest, object->bounds.max, 1);
        mesh->lowest_cm = i == 0 ? record->least[1] : min_int(mesh->lowest_cm, record->least[1]);
        count += record->index_count > 0;
    }
    return store_rows(store, &store->records, records, count, &mesh->records, mesh, error);
}

static bool store_submeshes(MeshStore *store, const MeshData *data, StoredMesh *mesh,
                            Error *error) {
    size_t count = data->submeshes.count, stride = store->transforms.unit;
    if (!array_reserve(&mesh->submeshes, count)) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < count; i++) {
        mesh->submeshes.items[mesh->submeshes.count++] = data->submeshes.items[i];
    }
    if (!data->transform_blocks) {
        return true;
    }
    uint8_t *rows = staging_for(store, count * stride, error);
    if (!rows) {
        return false;
    }
    memset(rows, 0, count * stride);
    for (size_t i = 0; i < count; i++) {
        DrawTransform transform = submesh_transform(mesh, &data->submeshes.items[i]);
        memcpy(rows + i * stride, &transform, sizeof transform);
    }
    return store_rows(store, &store->transforms, rows, count, &mesh->transforms, mesh, error);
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
    bool city = store->format == VERTICES_OF_CITY;
    const void *rows =
        city ? (const void *)data->mesh.placements.items : data->object_transforms.items;
    size_t count =
        city ? data->mesh.placements.count : data->object_transforms.count * PLACEMENTS_A_TRANSFORM;
    if (!store_rows(store, &store->placements, rows, count, &mesh->placements, mesh, error)) {
        return false;
    }
    mesh->origin.first_placement = mesh->placements.block.offset / sizeof(Placement);
    if (data->storage == STORAGE_PIECES) {
        return store_pieces(store, data, mesh, error);
    }
    return store_baked(store, data, mesh, error) &&
           (mesh->baked.count == 0 ||
            (store_submeshes(store, data, mesh, error) &&
             (data->storage != STORAGE_POOLED || store_page_origins(store, data, mesh, error)) &&
             (data->storage != STORAGE_RECORDS || store_records(store, data, mesh, error))));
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
    *bytes = storage_cost(stored->storage, stored->bytes) + array_bytes(&stored->submeshes) +
             array_bytes(&stored->piece_starts);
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
        buffers_give_back(pool_of(store, stored->storage), stored->baked.items[i].block);
    }
    release_rows(&store->placements, stored->placements);
    release_rows(&store->records, stored->records);
    release_rows(&store->transforms, stored->transforms);
    if (stored->far.held) {
        buffers_give_back(&store->far, stored->far.block);
    }
    array_free(&stored->baked);
    array_free(&stored->parts);
    array_free(&stored->piece_starts);
    array_free(&stored->submeshes);
    store->bytes -= stored->bytes;
    store->free_numbers.items[store->free_numbers.count++] = mesh.number;
}
