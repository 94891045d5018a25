#include "render/submit.h"

#include "render/gl_names.h"
#include "render/variants.h"

void point_at_pool(const MeshStore *store) {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, store->pooled.shared);
    glBindBuffer(GL_ARRAY_BUFFER, store->pooled.shared);
    point_at_vertices(store->format, 0);
}

void point_at_records(const MeshStore *store, size_t first) {
    glBindBuffer(GL_ARRAY_BUFFER, store->records.shared);
    glEnableVertexAttribArray(ATTRIBUTE_ORIGIN);
    glVertexAttribIPointer(
        ATTRIBUTE_ORIGIN, 2, GL_UNSIGNED_INT, sizeof(ObjectRecord),
        buffer_offset(first * sizeof(ObjectRecord) + offsetof(ObjectRecord, origin)));
    glVertexAttribDivisor(ATTRIBUTE_ORIGIN, 1);
}

// The buffers are named anew in each frame, as each engine has its own and they move as they grow.
void pooling_bind(Pooling *pooling, const MeshStore *store) {
    bool first = !pooling->vertex_array;
    if (first) {
        glGenVertexArrays(1, &pooling->vertex_array);
        glGenTextures(1, &pooling->page_origins);
    }
    glBindVertexArray(pooling->vertex_array);
    point_at_pool(store);
    glActiveTexture(GL_TEXTURE0 + UNIT_PAGE_ORIGINS);
    glBindTexture(GL_TEXTURE_BUFFER, pooling->page_origins);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RG32UI, store->page_origins);
    if (first) {
        gl_name(GL_VERTEX_ARRAY, pooling->vertex_array, "all meshes");
        gl_name(GL_TEXTURE, pooling->page_origins, "page origins");
    }
}

void pooled_draw(const Pass *pass, const DrawList *draws) {
    for (size_t i = 0; i < draws->count; i++) {
        const StoredMesh *mesh = stored_mesh(pass->store, draws->items[i].mesh);
        const GpuMesh *baked = mesh->baked.items;
        if (mesh->baked.count > 0) {
            pass_count_draw(pass, mesh->identity, baked->index_count / 3);
            glDrawElementsBaseVertex(GL_TRIANGLES, (GLsizei)baked->index_count, GL_UNSIGNED_INT,
                                     buffer_offset(baked->index_offset), baked->base_vertex);
        }
    }
}

bool pooled_draw_at_once(const Pass *pass, const DrawList *draws, PartRanges *scratch) {
    if (!array_reserve(&scratch->counts, draws->count) ||
        !array_reserve(&scratch->offsets, draws->count) ||
        !array_reserve(&scratch->base_vertices, draws->count)) {
        return false;
    }
    GLsizei ranges = 0;
    uint64_t indices = 0;
    for (size_t i = 0; i < draws->count; i++) {
        const StoredMesh *mesh = stored_mesh(pass->store, draws->items[i].mesh);
        const GpuMesh *baked = mesh->baked.items;
        if (mesh->baked.count > 0) {
            scratch->counts.items[ranges] = (GLsizei)baked->index_count;
            scratch->offsets.items[ranges] = buffer_offset(baked->index_offset);
            scratch->base_vertices.items[ranges++] = baked->base_vertex;
            indices += baked->index_count;
        }
    }
    if (ranges > 0) {
        pass_count_draw(pass, 0, indices / 3);
        glMultiDrawElementsBaseVertex(GL_TRIANGLES, scratch->counts.items, GL_UNSIGNED_INT,
                                      scratch->offsets.items, ranges, scratch->base_vertices.items);
    }
    return true;
}

void pooling_free(Pooling *pooling) {
    glDeleteVertexArrays(1, &pooling->vertex_array);
    glDeleteTextures(1, &pooling->page_origins);
}
