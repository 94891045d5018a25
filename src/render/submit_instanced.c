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

// The triangles that a draw repeats.
typedef struct Repeated {
    const Instancing *instancing;
    const Pass *pass;
    uint64_t identity;
    uint32_t index_count, index_offset;
    GLenum index_type;
    GLint base_vertex;
    uint32_t first_instance; // that the others count from
} Repeated;

static void draw_instances(const Repeated *shape, uint32_t first, uint32_t end) {
    if (first == end) {
        return;
    }
    const MeshStore *store = shape->pass->store;
    const void *offset = buffer_offset(shape->index_offset);
    GLsizei indices = (GLsizei)shape->index_count, count = (GLsizei)(end - first);
    pass_count_draw(shape->pass, shape->identity, (uint64_t)count * shape->index_count / 3);
    first += shape->first_instance;
    if (shape->instancing->base_instance) {
        glDrawElementsInstancedBaseVertexBaseInstance(GL_TRIANGLES, indices, shape->index_type,
                                                      offset, count, shape->base_vertex, first);
        return;
    }
    if (store->format == VERTICES_OF_CITY) {
        point_at_piece(first);
    } else {
        point_at_records(store, first);
    }
    glDrawElementsInstancedBaseVertex(GL_TRIANGLES, indices, shape->index_type, offset, count,
                                      shape->base_vertex);
}

// Joins the objects' instances into as few runs as is worth while. Without `starts`, each object is
// one instance, and none is bridged: it may be in view at another level of detail.
static void draw_runs(const Repeated *shape, const uint32_t *starts, const uint32_t *objects,
                      size_t count) {
    uint32_t bridged = starts ? 3 * BRIDGED_TRIANGLES / shape->index_count : 0;
    uint32_t first = 0, end = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *own =
            starts ? starts + objects[i] : (uint32_t[]){objects[i], objects[i] + 1};
        if (own[0] == own[1]) {
            continue;
        }
        if (first == end || own[0] - end > bridged) {
            draw_instances(shape, first, end);
            first = own[0];
        }
        end = own[1];
    }
    draw_instances(shape, first, end);
}

static void draw_pieces(const Instancing *instancing, const Pass *pass, const Draw *draw,
                        const uint32_t *parts) {
    const StoredMesh *mesh = stored_mesh(pass->store, draw->mesh);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->baked.items->block.buffer);
    point_at_piece(0);
    for (int kind = 0; kind < PIECE_KINDS; kind++) {
        const uint32_t *starts = mesh->piece_starts.items + (size_t)kind * mesh->object_count;
        if (starts[0] == starts[mesh->object_count]) {
            continue;
        }
        Repeated shape = {instancing,
                          pass,
                          (uint64_t)kind,
                          (uint32_t)PIECE_TEMPLATES[kind].index_count,
                          instancing->index_offset[kind],
                          GL_UNSIGNED_BYTE,
                          (GLint)instancing->first_vertex[kind],
                          0};
        if (draw->part_count == 0) {
            draw_instances(&shape, starts[0], starts[mesh->object_count]);
        } else {
            draw_runs(&shape, starts, parts + draw->first_part, draw->part_count);
        }
    }
}

static void draw_objects(const Instancing *instancing, const Pass *pass, const Draw *draw,
                         const uint32_t *parts) {
    const StoredMesh *mesh = stored_mesh(pass->store, draw->mesh);
    const GpuMesh *baked = mesh->baked.items;
    Repeated shape = {instancing,          pass,
                      mesh->identity,      baked->index_count,
                      baked->index_offset, GL_UNSIGNED_INT,
                      baked->base_vertex,  mesh->records.block.offset / sizeof(ObjectRecord)};
    if (draw->part_count == 0) {
        draw_instances(&shape, 0, mesh->records.count);
    } else {
        draw_runs(&shape, NULL, parts + draw->first_part, draw->part_count);
    }
}

void instancing_bind(Instancing *instancing, const MeshStore *store) {
    if (store->format == VERTICES_OF_CITY) {
        if (!instancing->vertex_array) {
            upload_templates(instancing);
        }
        glBindVertexArray(instancing->vertex_array);
    } else if (store->records.shared) {
        if (!instancing->records_array) {
            glGenVertexArrays(1, &instancing->records_array);
        }
        glBindVertexArray(instancing->records_array);
        point_at_pool(store);
        point_at_records(store, 0);
    }
}

void instancing_draw(const Instancing *instancing, const Pass *pass, const DrawList *draws,
                     const uint32_t *parts) {
    for (size_t i = 0; i < draws->count; i++) {
        const StoredMesh *mesh = stored_mesh(pass->store, draws->items[i].mesh);
        if (mesh->baked.count > 0) {
            (mesh->storage == STORAGE_PIECES ? draw_pieces : draw_objects)(instancing, pass,
                                                                           &draws->items[i], parts);
        }
    }
}

void instancing_free(Instancing *instancing) {
    glDeleteVertexArrays(1, &instancing->records_array);
    glDeleteVertexArrays(1, &instancing->vertex_array);
    glDeleteBuffers(1, &instancing->templates);
}
