#include "stream/submeshes.h"

#include <string.h>

static void move_to_corner(Vertex *first, const Vertex *end, uint16_t corner[3]) {
    corner[0] = corner[1] = corner[2] = UINT16_MAX;
    for (const Vertex *vertex = first; vertex < end; vertex++) {
        corner[0] = vertex->x < corner[0] ? vertex->x : corner[0];
        corner[1] = vertex->y < corner[1] ? vertex->y : corner[1];
        corner[2] = vertex->z < corner[2] ? vertex->z : corner[2];
    }
    for (Vertex *vertex = first; vertex < end; vertex++) {
        vertex->x -= corner[0];
        vertex->y -= corner[1];
        vertex->z -= corner[2];
    }
}

// A triangle's last vertex decides how it looks.
static Material material_of(const Mesh *mesh, const uint32_t *triangle) {
    return surface_material(mesh->vertices.items[triangle[2]].surface);
}

// Takes out one material at a time, in the order that they first appear. Triangles of one material
// keep their order.
static bool split_by_material(MeshData *data, uint32_t *indices, Submesh whole,
                              IndexList *scratch) {
    if (!array_reserve(scratch, whole.index_count)) {
        return false;
    }
    uint32_t *left = memcpy(scratch->items, indices, whole.index_count * sizeof *indices);
    uint32_t placed = 0;
    for (uint32_t left_count = whole.index_count; left_count > 0;) {
        Submesh submesh = whole;
        submesh.first_index = placed;
        submesh.material = (uint16_t)material_of(&data->mesh, left);
        uint32_t kept = 0;
        for (uint32_t i = 0; i < left_count; i += 3) {
            bool taken = material_of(&data->mesh, left + i) == submesh.material;
            memmove(taken ? indices + placed : left + kept, left + i, 3 * sizeof *indices);
            *(taken ? &placed : &kept) += 3;
        }
        left_count = kept;
        submesh.index_count = placed - submesh.first_index;
        if (!array_push(&data->submeshes, submesh)) {
            return false;
        }
    }
    return true;
}

bool submeshes_make(MeshData *data, DrawState state, IndexList *scratch) {
    Mesh *mesh = &data->mesh;
    MeshPart all = {(uint32_t)mesh->vertices.count, (uint32_t)mesh->indices.count};
    bool parted = data->storage == STORAGE_BUFFER_PER_PART;
    const MeshPart *parts = parted ? data->parts.items : &all;
    MeshPart start = {0};
    uint32_t buffer = 0;
    for (size_t i = 0; i < (parted ? data->parts.count : 1); start = parts[i++]) {
        Submesh whole = {.buffer = buffer, .index_count = parts[i].index_end - start.index_end};
        if (whole.index_count == 0) {
            continue;
        }
        buffer++;
        move_to_corner(mesh->vertices.items + start.vertex_end,
                       mesh->vertices.items + parts[i].vertex_end, whole.corner);
        if (!(state >= STATE_TEXTURE
                  ? split_by_material(data, mesh->indices.items + start.index_end, whole, scratch)
                  : array_push(&data->submeshes, whole))) {
            return false;
        }
    }
    return true;
}
