#include "render/submit.h"

#include "base/hash.h"

#include <string.h>

// After ATTRIBUTE_VERTEX, which is the template's.
enum { ATTRIBUTE_STOPS_U = 2, ATTRIBUTE_STOPS_V, ATTRIBUTE_STOPS_W, ATTRIBUTE_FACING };

// One buffer holds every template's vertices, then every template's indices.
static void upload_templates(Instancing *instancing) {
    size_t vertices = 0;
    for (int kind = 0; kind < PIECE_KIND_COUNT; kind++) {
        instancing->first_vertex[kind] = (uint32_t)vertices;
        vertices += (size_t)PIECE_TEMPLATES[kind].vertex_count;
    }
    size_t size = vertices * sizeof(TemplateVertex);
    for (int kind = 0; kind < PIECE_KIND_COUNT; kind++) {
        instancing->index_offset[kind] = (uint32_t)size;
        size += (size_t)PIECE_TEMPLATES[kind].index_count;
    }
    glGenVertexArrays(1, &instancing->vertex_array);
    glGenBuffers(1, &instancing->templates);
    glBindVertexArray(instancing->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, instancing->templates);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, instancing->templates);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, NULL, GL_STATIC_DRAW);
    for (int kind = 0; kind < PIECE_KIND_COUNT; kind++) {
        const PieceTemplate *template = &PIECE_TEMPLATES[kind];
        glBufferSubData(GL_ARRAY_BUFFER,
                        (GLintptr)(instancing->first_vertex[kind] * sizeof(TemplateVertex)),
                        (GLsizeiptr)((size_t) template->vertex_count * sizeof(TemplateVertex)),
                        template->vertices);
        glBufferSubData(GL_ARRAY_BUFFER, instancing->index_offset[kind], template->index_count,
                        template->indices);
    }
    glVertexAttribIPointer(ATTRIBUTE_VERTEX, 2, GL_UNSIGNED_INT, sizeof(TemplateVertex), NULL);
    for (GLuint attribute = ATTRIBUTE_ORIGIN; attribute <= ATTRIBUTE_FACING; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, attribute != ATTRIBUTE_VERTEX);
    }
}

static void gather(Instancing *instancing, const MeshStore *store, const DrawList *draws) {
    PieceList *gathered = &instancing->gathered;
    for (int kind = 0; kind < PIECE_KIND_COUNT; kind++) {
        for (size_t i = 0; i < draws->count; i++) {
            const StoredMesh *mesh = stored_mesh(store, draws->items[i].mesh);
            uint32_t start = kind > 0 ? mesh->kind_ends[kind - 1] : 0;
            size_t count = mesh->kind_ends[kind] - start;
            if (count > 0) {
                memcpy(gathered->items + gathered->count, mesh->pieces.items + start,
                       count * sizeof(Piece));
                gathered->count += count;
            }
        }
        instancing->kind_ends[kind] = gathered->count;
    }
}

bool instancing_prepare(Instancing *instancing, const MeshStore *store, const DrawList *draws,
                        Uploader *uploader) {
    if (!instancing->vertex_array) {
        upload_templates(instancing);
    }
    uint64_t contents = 1;
    size_t total = 0;
    for (size_t i = 0; i < draws->count; i++) {
        const StoredMesh *mesh = stored_mesh(store, draws->items[i].mesh);
        contents = mix(contents, mesh->serial);
        total += mesh->pieces.count;
    }
    if (contents == instancing->contents) {
        return true;
    }
    instancing->gathered.count = 0;
    if (!array_reserve(&instancing->gathered, total)) {
        return false;
    }
    gather(instancing, store, draws);
    if (total > 0) {
        upload_whole(uploader, &instancing->pieces, instancing->gathered.items,
                     total * sizeof(Piece));
    }
    instancing->contents = contents;
    return true;
}

// GL 3.3 has no base instance, so the attributes are pointed at each kind's first piece.
static void point_at_piece(size_t first) {
    static const struct {
        GLuint attribute;
        GLint components;
        GLenum type;
        size_t offset;
    } LAYOUT[] = {
        {ATTRIBUTE_ORIGIN, 2, GL_UNSIGNED_INT, offsetof(Piece, tile)},
        {ATTRIBUTE_STOPS_U, 4, GL_UNSIGNED_INT, offsetof(Piece, u)},
        {ATTRIBUTE_STOPS_V, 4, GL_UNSIGNED_INT, offsetof(Piece, v)},
        {ATTRIBUTE_STOPS_W, 4, GL_UNSIGNED_INT, offsetof(Piece, w)},
        {ATTRIBUTE_FACING, 1, GL_UNSIGNED_BYTE, offsetof(Piece, facing)},
    };
    for (size_t i = 0; i < COUNT_OF(LAYOUT); i++) {
        glVertexAttribIPointer(LAYOUT[i].attribute, LAYOUT[i].components, LAYOUT[i].type,
                               sizeof(Piece),
                               buffer_offset(first * sizeof(Piece) + LAYOUT[i].offset));
    }
}

void instancing_draw(const Instancing *instancing, const Pass *pass) {
    glBindVertexArray(instancing->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, instancing->pieces.name);
    size_t first = 0;
    for (int kind = 0; kind < PIECE_KIND_COUNT; first = instancing->kind_ends[kind++]) {
        size_t count = instancing->kind_ends[kind] - first;
        int indices = PIECE_TEMPLATES[kind].index_count;
        if (count > 0) {
            point_at_piece(first);
            pass_count_draw(pass, (uint64_t)kind, count * (size_t)indices / 3);
            glDrawElementsInstancedBaseVertex(GL_TRIANGLES, indices, GL_UNSIGNED_BYTE,
                                              buffer_offset(instancing->index_offset[kind]),
                                              (GLsizei)count,
                                              (GLint)instancing->first_vertex[kind]);
        }
    }
}

void instancing_free(Instancing *instancing) {
    glDeleteVertexArrays(1, &instancing->vertex_array);
    glDeleteBuffers(1, &instancing->templates);
    glDeleteBuffers(1, &instancing->pieces.name);
    array_free(&instancing->gathered);
}
