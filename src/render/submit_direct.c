#include "render/submit.h"

#include "base/hash.h"
#include "frame/flushing.h"

void pass_count_draw(const Pass *pass, uint64_t identity, uint64_t triangles) {
    if (pass->flushes && flush_is_due(pass->stats->triangles, triangles)) {
        glFlush();
    }
    pass->stats->draws++;
    pass->stats->triangles += triangles;
    if (pass->colour_uniform >= 0) {
        uint64_t bits = mix(0, identity);
        glUniform3f(pass->colour_uniform, (float)pick(bits, 50, 255) / 255,
                    (float)pick(bits >> 21, 50, 255) / 255, (float)pick(bits >> 42, 50, 255) / 255);
    }
}

void direct_draw(const Pass *pass, MeshId mesh) {
    const StoredMesh *stored = stored_mesh(pass->store, mesh);
    for (size_t i = 0; i < stored->baked.count; i++) {
        const GpuMesh *baked = &stored->baked.items[i];
        pass_count_draw(pass, stored->identity + i, baked->index_count / 3);
        glBindVertexArray(baked->block.vertex_array);
        glDrawElements(GL_TRIANGLES, (GLsizei)baked->index_count, GL_UNSIGNED_INT,
                       buffer_offset(baked->index_offset));
    }
}

bool direct_draw_parts(const Pass *pass, MeshId mesh, const uint32_t *parts, size_t count,
                       PartRanges *scratch) {
    const StoredMesh *stored = stored_mesh(pass->store, mesh);
    if (stored->baked.count == 0) {
        return true;
    }
    if (!array_reserve(&scratch->counts, count) || !array_reserve(&scratch->offsets, count)) {
        return false;
    }
    const GpuMesh *baked = stored->baked.items;
    uint64_t indices = 0;
    GLsizei ranges = 0;
    uint32_t end = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t start = parts[i] > 0 ? stored->parts.items[parts[i] - 1].index_end : 0;
        uint32_t length = stored->parts.items[parts[i]].index_end - start;
        if (length == 0) {
            continue; // Mesa draws none of the ranges if the first is empty
        }
        if (ranges == 0 || start != end) {
            scratch->counts.items[ranges] = 0;
            scratch->offsets.items[ranges++] =
                buffer_offset(baked->index_offset + start * sizeof(uint32_t));
        }
        scratch->counts.items[ranges - 1] += (GLsizei)length;
        end = start + length;
        indices += length;
    }
    pass_count_draw(pass, stored->identity, indices / 3);
    glBindVertexArray(baked->block.vertex_array);
    glMultiDrawElements(GL_TRIANGLES, scratch->counts.items, GL_UNSIGNED_INT,
                        scratch->offsets.items, ranges);
    return true;
}
