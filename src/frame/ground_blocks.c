#include "frame/ground_blocks.h"

#include "base/numbers.h"

#include <string.h>

// Along one axis; negative if no block holds all three.
static int block_holding(int a, int b, int c) {
    int least = min_int(a, min_int(b, c)) - POSITION_BIAS_CM;
    int most = max_int(a, max_int(b, c)) - POSITION_BIAS_CM;
    int block = clamp_int((least + most) / 2 / GROUND_BLOCK_CM, 0, BLOCKS_ACROSS - 1);
    bool held = least >= block * GROUND_BLOCK_CM - BLOCK_FRINGE_CM &&
                most <= (block + 1) * GROUND_BLOCK_CM + BLOCK_FRINGE_CM;
    return held ? block : -1;
}

static int part_of(const Mesh *mesh, const uint32_t corners[3]) {
    const Vertex *all = mesh->vertices.items;
    int x = block_holding(all[corners[0]].x, all[corners[1]].x, all[corners[2]].x);
    int z = block_holding(all[corners[0]].z, all[corners[1]].z, all[corners[2]].z);
    return x < 0 || z < 0 ? GROUND_BLOCKS : z * BLOCKS_ACROSS + x;
}

bool sort_ground_blocks(MeshData *data) {
    Mesh *mesh = &data->mesh;
    size_t count = mesh->indices.count;
    uint32_t *unsorted = malloc((count + 1) * sizeof *unsorted);
    if (!unsorted || !array_reserve(&data->parts, GROUND_BLOCKS + 1)) {
        free(unsorted);
        return false;
    }
    uint32_t next[GROUND_BLOCKS + 2] = {0};
    for (size_t i = 0; i < count; i += 3) {
        memcpy(unsorted + i, mesh->indices.items + i, 3 * sizeof *unsorted);
        next[part_of(mesh, unsorted + i) + 1] += 3;
    }
    for (int part = 0; part <= GROUND_BLOCKS; part++) {
        next[part + 1] += next[part];
        data->parts.items[data->parts.count++] =
            (MeshPart){(uint32_t)mesh->vertices.count, next[part + 1]};
    }
    for (size_t i = 0; i < count; i += 3) {
        uint32_t *place = &next[part_of(mesh, unsorted + i)];
        memcpy(mesh->indices.items + *place, unsorted + i, 3 * sizeof *unsorted);
        *place += 3;
    }
    free(unsorted);
    return true;
}
