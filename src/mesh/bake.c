#include "mesh/bake.h"

#include <assert.h>

static_assert(offsetof(Vertex, y) == 2 && offsetof(Vertex, z) == 4, "positions index as an array");

// The world axis of u, v and w for each facing.
static const uint8_t AXES[FACING_COUNT][3] = {{2, 1, 0}, {2, 1, 0}, {0, 1, 2},
                                              {0, 1, 2}, {0, 2, 1}, {0, 2, 1}};

static void bake_vertices(const Piece *piece, Vertex *out) {
    const PieceTemplate *template = &PIECE_TEMPLATES[piece->kind];
    const uint8_t *facings = SIDE_FACINGS[piece->facing];
    const uint8_t *axes = AXES[piece->facing];
    for (int i = 0; i < template->vertex_count; i++) {
        TemplateVertex corner = template->vertices[i];
        uint16_t position[3] = {0};
        position[axes[0]] = piece->u[corner.u];
        position[axes[1]] = piece->v[corner.v];
        position[axes[2]] = piece->w[corner.w];
        out[i] = (Vertex){
            .x = position[0],
            .y = position[1],
            .z = position[2],
            .surface = surface_pack(facings[corner.side], piece->materials[corner.material]),
            .extra = corner.lean ? (uint8_t)(1 + facings[corner.lean - 1]) : piece->extra,
            .tag = piece->tag,
        };
    }
}

bool bake_pieces(const Piece *pieces, size_t count, Mesh *mesh) {
    size_t vertex_count = 0;
    size_t index_count = 0;
    for (size_t i = 0; i < count; i++) {
        vertex_count += (size_t)PIECE_TEMPLATES[pieces[i].kind].vertex_count;
        index_count += (size_t)PIECE_TEMPLATES[pieces[i].kind].index_count;
    }
    if (!array_reserve(&mesh->vertices, vertex_count) ||
        !array_reserve(&mesh->indices, index_count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const PieceTemplate *template = &PIECE_TEMPLATES[pieces[i].kind];
        bake_vertices(&pieces[i], mesh->vertices.items + mesh->vertices.count);
        uint32_t *indices = mesh->indices.items + mesh->indices.count;
        for (int k = 0; k < template->index_count; k++) {
            indices[k] = (uint32_t)mesh->vertices.count + template->indices[k];
        }
        mesh->vertices.count += (size_t) template->vertex_count;
        mesh->indices.count += (size_t) template->index_count;
    }
    return true;
}
