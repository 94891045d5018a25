#include "render/submit.h"

#include "render/gl_names.h"

// After ATTRIBUTE_VERTEX, which is the template's.
enum { ATTRIBUTE_STOPS_U = 2, ATTRIBUTE_STOPS_V, ATTRIBUTE_STOPS_W, ATTRIBUTE_FACING };

// Culled pieces between two that are seen are drawn too, if they cost less than another draw.
enum { BRIDGED_TRIANGLES = 64 };

// One buffer holds every template's vertices, then every template's indices.
static void upload_templates(Instancing *instancing) {
    size_t vertices = 0;
    for (int kind = 0; kind < PIECE_KINDS; kind++) {
        instancing->first_vertex[kind] = (uint32_t)vertices;
        vertices += (size_t)PIECE_TEMPLATES[kind].vertex_count;
    }
    size_t size = vertices * sizeof(TemplateVertex);
    for (int kind = 0; kind < PIECE_KINDS; kind++) {
        instancing->index_offset[kind] = (uint32_t)size;
        size += (size_t)PIECE_TEMPLATES[kind].index_count;
    }
    glGenVertexArrays(1, &instancing->vertex_array);
    glGenBuffers(1, &instancing->templates);
    glBindVertexArray(instancing->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, instancing->templates);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, instancing->templates);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, NULL, GL_STATIC_DRAW);
    gl_name(GL_VERTEX_ARRAY, instancing->vertex_array, "pieces");
    gl_name(GL_BUFFER, instancing->templates, "piece templates");
    for (int kind = 0; kind < PIECE_KINDS; kind++) {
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

static void draw_pieces(const Instancing *instancing, const Pass *pass, int kind, uint32_t first,
                        uint32_t end) {
    if (first == end) {
        return;
    }
    int indices = PIECE_TEMPLATES[kind].index_count;
    const void *offset = buffer_offset(instancing->index_offset[kind]);
    GLint base = (GLint)instancing->first_vertex[kind];
    GLsizei count = (GLsizei)(end - first);
    pass_count_draw(pass, (uint64_t)kind, (uint64_t)count * (uint64_t)indices / 3);
    if (instancing->base_instance) {
        glDrawElementsInstancedBaseVertexBaseInstance(GL_TRIANGLES, indices, GL_UNSIGNED_BYTE,
                                                      offset, count, base, first);
    } else {
        point_at_piece(first);
        glDrawElementsInstancedBaseVertex(GL_TRIANGLES, indices, GL_UNSIGNED_BYTE, offset, count,
                                          base);
    }
}

// Joins the objects' pieces of one kind into as few runs as is worth while.
static void draw_runs(const Instancing *instancing, const Pass *pass, int kind,
                      const uint32_t *starts, const uint32_t *objects, size_t count) {
    uint32_t bridged = 3 * BRIDGED_TRIANGLES / (uint32_t)PIECE_TEMPLATES[kind].index_count;
    uint32_t first = 0, end = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *own = starts + objects[i];
        if (own[0] == own[1]) {
            continue;
        }
        if (first == end || own[0] - end > bridged) {
            draw_pieces(instancing, pass, kind, first, end);
            first = own[0];
        }
        end = own[1];
    }
    draw_pieces(instancing, pass, kind, first, end);
}

void instancing_draw(Instancing *instancing, const Pass *pass, const DrawList *draws,
                     const uint32_t *parts) {
    if (!instancing->vertex_array) {
        upload_templates(instancing);
    }
    glBindVertexArray(instancing->vertex_array);
    for (const Draw *draw = draws->items; draw < draws->items + draws->count; draw++) {
        const StoredMesh *mesh = stored_mesh(pass->store, draw->mesh);
        if (mesh->baked.count == 0) {
            continue;
        }
        glBindBuffer(GL_ARRAY_BUFFER, mesh->baked.items->block.buffer);
        point_at_piece(0);
        for (int kind = 0; kind < PIECE_KINDS; kind++) {
            const uint32_t *starts = mesh->piece_starts.items + (size_t)kind * mesh->object_count;
            if (draw->part_count == 0) {
                draw_pieces(instancing, pass, kind, starts[0], starts[mesh->object_count]);
            } else if (starts[0] < starts[mesh->object_count]) {
                draw_runs(instancing, pass, kind, starts, parts + draw->first_part,
                          draw->part_count);
            }
        }
    }
}

void instancing_free(Instancing *instancing) {
    glDeleteVertexArrays(1, &instancing->vertex_array);
    glDeleteBuffers(1, &instancing->templates);
}
