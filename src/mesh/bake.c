#include "mesh/bake.h"

#include "kit/piece_templates.h"

#include <assert.h>
#include <string.h>

// A vertex is put together in two registers.
static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && offsetof(Vertex, surface) == 8,
              "x, y, z and placement are the parts of a word, lowest first");
enum {
    X_SHIFT = 8 * offsetof(Vertex, x),
    Y_SHIFT = 8 * offsetof(Vertex, y),
    Z_SHIFT = 8 * offsetof(Vertex, z),
    PLACEMENT_SHIFT = 8 * offsetof(Vertex, placement),
};

// Where u, v and w go for each facing.
static const uint8_t SHIFTS[FACING_COUNT][3] = {
    {Z_SHIFT, Y_SHIFT, X_SHIFT}, {Z_SHIFT, Y_SHIFT, X_SHIFT}, {X_SHIFT, Y_SHIFT, Z_SHIFT},
    {X_SHIFT, Y_SHIFT, Z_SHIFT}, {X_SHIFT, Z_SHIFT, Y_SHIFT}, {X_SHIFT, Z_SHIFT, Y_SHIFT},
};

// Inlined with a constant template and unrolled, this becomes straight code for each kind that
// shifts every stop once and then only combines and stores.
__attribute__((always_inline)) static inline void
bake_piece(PieceTemplate template, const Piece *restrict piece, Vertex *restrict vertices,
           uint32_t *restrict indices, uint32_t first_vertex) {
    const uint8_t *facings = SIDE_FACINGS[piece->facing];
    const uint8_t *shifts = SHIFTS[piece->facing];
#pragma GCC unroll 256
    for (int i = 0; i < template.vertex_count; i++) {
        TemplateVertex corner = template.vertices[i];
        uint32_t extra = corner.lean ? 1U + facings[corner.lean - 1] : piece->extra;
        uint32_t look =
            surface_pack(facings[corner.side], piece->materials[corner.material]) | extra << 16;
        uint64_t place = ((uint64_t)piece->placement << PLACEMENT_SHIFT |
                          (uint64_t)piece->w[corner.w] << shifts[2]) |
                         (uint64_t)piece->v[corner.v] << shifts[1] |
                         (uint64_t)piece->u[corner.u] << shifts[0];
        memcpy(&vertices[i], &place, sizeof place);
        memcpy((char *)&vertices[i] + sizeof place, &look, sizeof look);
    }
    for (int i = 0; i < template.index_count; i++) {
        indices[i] = first_vertex + template.indices[i];
    }
}

#define DEFINE_BAKER(kind, name, corners, order, triangles)                                        \
    static void bake_##kind(const Piece *restrict piece, Vertex *restrict vertices,                \
                            uint32_t *restrict indices, uint32_t first_vertex) {                   \
        bake_piece((PieceTemplate){name, corners, order, COUNT_OF(corners), 3 * (triangles)},      \
                   piece, vertices, indices, first_vertex);                                        \
    }
EACH_PIECE_TEMPLATE(DEFINE_BAKER)

#define LIST_BAKER(kind, ...) [kind] = bake_##kind,
static void (*const BAKERS[PIECE_KINDS])(const Piece *, Vertex *, uint32_t *,
                                         uint32_t) = {EACH_PIECE_TEMPLATE(LIST_BAKER)};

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
    size_t next_vertex = mesh->vertices.count;
    size_t next_index = mesh->indices.count;
    for (const Piece *piece = pieces; count > 0; piece++, count--) {
        BAKERS[piece->kind](piece, mesh->vertices.items + next_vertex,
                            mesh->indices.items + next_index, (uint32_t)next_vertex);
        next_vertex += (size_t)PIECE_TEMPLATES[piece->kind].vertex_count;
        next_index += (size_t)PIECE_TEMPLATES[piece->kind].index_count;
    }
    mesh->vertices.count = next_vertex;
    mesh->indices.count = next_index;
    return true;
}
