#include "frame/mesh_data.h"

size_t mesh_data_cost(const MeshData *data) {
    const Mesh *mesh = &data->mesh;
    size_t buffers = data->storage == STORAGE_BUFFER_PER_PART
                         ? data->parts.count
                         : data->storage == STORAGE_BUFFER || data->storage == STORAGE_PIECES;
    size_t contents = data->storage == STORAGE_PIECES ? data->pieces.count * sizeof(Piece)
                                                      : mesh->vertices.count * sizeof(Vertex) +
                                                            mesh->indices.count * sizeof(uint32_t);
    contents += far_mesh_bytes(&data->far) + data->object_vertices.count * sizeof(ObjectVertex);
    // A buffer's size class wastes an eighth on average.
    return storage_cost(data->storage, contents + contents / 8) +
           data->submeshes.count * sizeof(Submesh) + mesh->placements.count * sizeof(Placement) +
           data->object_transforms.count * sizeof(ObjectTransform) +
           buffers * BUFFER_OVERHEAD_BYTES;
}

size_t mesh_data_capacity(const MeshData *data) {
    size_t far = array_bytes(&data->far.texels) + array_bytes(&data->far.light);
    for (int part = 0; part < FAR_PART_COUNT; part++) {
        far += array_bytes(&data->far.parts[part]);
    }
    return far + array_bytes(&data->mesh.vertices) + array_bytes(&data->mesh.indices) +
           array_bytes(&data->mesh.placements) + array_bytes(&data->parts) +
           array_bytes(&data->pieces) + array_bytes(&data->objects) +
           array_bytes(&data->submeshes) + array_bytes(&data->object_vertices) +
           array_bytes(&data->object_transforms);
}

void mesh_data_free(MeshData *data) {
    mesh_free(&data->mesh);
    array_free(&data->object_vertices);
    array_free(&data->object_transforms);
    array_free(&data->parts);
    array_free(&data->pieces);
    array_free(&data->objects);
    array_free(&data->submeshes);
    far_mesh_free(&data->far);
}
