#include "render/gl_names.h"
#include "render/models.h"
#include "render/variants.h"

#include <assert.h>

// A set that no frame has shown for this long has probably been freed.
enum { KEPT_FRAMES = 600 };

// Each vertex carries its material's constants, so that only images and blending split a draw.
typedef struct VertexLook {
    ModelColour colour;
    uint8_t finish, tinted, unused[2];
} VertexLook;

static VertexLook *vertex_looks(const ModelSet *set) {
    VertexLook *looks = calloc(set->vertices.count + 1, sizeof *looks);
    for (size_t p = 0; looks && p < set->primitives.count; p++) {
        const ModelPrimitive *primitive = &set->primitives.items[p];
        const ModelMaterial *material = &set->materials.items[primitive->material];
        for (uint32_t i = 0; i < primitive->index_count; i++) {
            uint32_t vertex = set->indices.items[primitive->first_index + i];
            looks[vertex] = (VertexLook){vertex_colour(set, material, vertex),
                                         (uint8_t)material->finish, .tinted = material->tinted};
        }
    }
    return looks;
}

static GLuint create_texture(const ModelImage *image) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    gl_name(GL_TEXTURE, texture, "model image");
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    static const GLint WRAPS[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, WRAPS[image->wrap[0]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, WRAPS[image->wrap[1]]);
    return texture;
}

static void fill_buffer(GLenum target, GLuint buffer, const void *bytes, size_t size,
                        const char *name) {
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
    gl_name(GL_BUFFER, buffer, name);
}

static void create_buffers(UploadedSet *uploaded, const ModelSet *set, const VertexLook *looks) {
    glGenVertexArrays(1, &uploaded->vertex_array);
    glGenBuffers(COUNT_OF(uploaded->buffers), uploaded->buffers);
    glBindVertexArray(uploaded->vertex_array);
    gl_name(GL_VERTEX_ARRAY, uploaded->vertex_array, "models");
    fill_buffer(GL_ELEMENT_ARRAY_BUFFER, uploaded->buffers[0], set->indices.items,
                set->indices.count * sizeof(uint32_t), "model indices");
    fill_buffer(GL_ARRAY_BUFFER, uploaded->buffers[1], set->vertices.items,
                set->vertices.count * sizeof(ModelVertex), "model vertices");
    glVertexAttribPointer(MODEL_AT_POSITION, 3, GL_FLOAT, GL_FALSE, sizeof(ModelVertex), NULL);
    glVertexAttribPointer(MODEL_AT_NORMAL, 3, GL_FLOAT, GL_FALSE, sizeof(ModelVertex),
                          buffer_offset(offsetof(ModelVertex, normal)));
    glVertexAttribPointer(MODEL_AT_UV, 2, GL_FLOAT, GL_FALSE, sizeof(ModelVertex),
                          buffer_offset(offsetof(ModelVertex, uv)));
    fill_buffer(GL_ARRAY_BUFFER, uploaded->buffers[2], looks,
                set->vertices.count * sizeof(VertexLook), "model colours");
    glVertexAttribPointer(MODEL_AT_COLOUR, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(VertexLook), NULL);
    glVertexAttribPointer(MODEL_AT_FINISH, 2, GL_UNSIGNED_BYTE, GL_FALSE, sizeof(VertexLook),
                          buffer_offset(offsetof(VertexLook, finish)));
    for (GLuint attribute = 0; attribute < MODEL_ATTRIBUTES; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, attribute >= MODEL_AT_ROWS);
    }
    glBindVertexArray(0);
}

static bool upload_images(UploadedSet *uploaded, const ModelSet *set) {
    if (!array_reserve(&uploaded->textures, set->images.count + 1)) {
        return false;
    }
    assert(uploaded->textures.items);
    glActiveTexture(GL_TEXTURE0 + UNIT_MODEL_IMAGE);
    ModelImage white = {1, 1, .pixels = &(ModelColour){UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
    for (size_t i = 0; i <= set->images.count; i++) {
        uploaded->textures.items[uploaded->textures.count++] =
            create_texture(i == 0 ? &white : &set->images.items[i - 1]);
    }
    return true;
}

static void release(UploadedSet *uploaded) {
    glDeleteVertexArrays(1, &uploaded->vertex_array);
    glDeleteBuffers(COUNT_OF(uploaded->buffers), uploaded->buffers);
    glDeleteTextures((GLsizei)uploaded->textures.count, uploaded->textures.items);
    array_free(&uploaded->textures);
}

UploadedSet *uploaded_images(ModelObjects *objects, const ModelSet *set) {
    UploadedSet *sets = objects->sets.items;
    for (size_t i = 0; i < objects->sets.count; i++) {
        if (sets[i].serial == set->serial) {
            sets[i].last_used = objects->frames;
            return &sets[i];
        }
    }
    for (size_t i = objects->sets.count; i-- > 0;) {
        if (sets[i].last_used + KEPT_FRAMES < objects->frames) {
            release(&sets[i]);
            sets[i] = sets[--objects->sets.count];
        }
    }
    UploadedSet uploaded = {.serial = set->serial, .last_used = objects->frames};
    if (!array_reserve(&objects->sets, 1) || !upload_images(&uploaded, set)) {
        return NULL;
    }
    objects->sets.items[objects->sets.count] = uploaded;
    return &objects->sets.items[objects->sets.count++];
}

const UploadedSet *uploaded_set(ModelObjects *objects, const ModelSet *set) {
    UploadedSet *uploaded = uploaded_images(objects, set);
    VertexLook *looks = uploaded && !uploaded->vertex_array ? vertex_looks(set) : NULL;
    if (looks) {
        create_buffers(uploaded, set, looks);
        free(looks);
    }
    return uploaded && uploaded->vertex_array ? uploaded : NULL;
}

void model_objects_free(ModelObjects *objects) {
    for (size_t i = 0; i < objects->sets.count; i++) {
        release(&objects->sets.items[i]);
    }
    array_free(&objects->sets);
    glDeleteBuffers(1, &objects->instances.name);
}
