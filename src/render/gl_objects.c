#include "render/gl_objects.h"

#include "render/interpose.h"

const char *const OBJECT_NAMES[OBJECT_KINDS] = {
    "buffers", "vertex arrays", "textures", "samplers", "renderbuffers", "framebuffers",
    "queries", "fences",        "shaders",  "programs", "pipelines",     "transform feedbacks",
};

static ptrdiff_t alive[OBJECT_KINDS];
static bool allocated;

// Deleting the name 0 does nothing.
static void count_deleted(ObjectKind kind, GLsizei count, const GLuint *names) {
    for (GLsizei i = 0; i < count; i++) {
        alive[kind] -= names[i] != 0;
    }
}

// clang-format off
#define MAKES(ROW, function, kind) \
    ROW(void, function, (GLsizei n, GLuint *names), (n, names), alive[kind] += n)
#define MAKES_FOR_TARGET(ROW, function, kind) \
    ROW(void, function, (GLenum target, GLsizei n, GLuint *names), (target, n, names), \
        alive[kind] += n)
#define NAMED(ROW, Objects, kind) \
    MAKES(ROW, Gen##Objects, kind) \
    ROW(void, Delete##Objects, (GLsizei n, const GLuint *names), (n, names), \
        count_deleted(kind, n, names))
#define NAMED_AND_CREATED(ROW, Objects, kind) \
    NAMED(ROW, Objects, kind) MAKES(ROW, Create##Objects, kind)
#define ALLOCATES(ROW, function, parameters, arguments) \
    ROW(void, function, parameters, arguments, allocated = true)

#define PROCEDURES(ROW) \
    NAMED_AND_CREATED(ROW, Buffers, OBJECT_BUFFER) \
    NAMED_AND_CREATED(ROW, VertexArrays, OBJECT_VERTEX_ARRAY) \
    NAMED_AND_CREATED(ROW, Samplers, OBJECT_SAMPLER) \
    NAMED_AND_CREATED(ROW, Renderbuffers, OBJECT_RENDERBUFFER) \
    NAMED_AND_CREATED(ROW, Framebuffers, OBJECT_FRAMEBUFFER) \
    NAMED_AND_CREATED(ROW, ProgramPipelines, OBJECT_PIPELINE) \
    NAMED_AND_CREATED(ROW, TransformFeedbacks, OBJECT_TRANSFORM_FEEDBACK) \
    NAMED(ROW, Textures, OBJECT_TEXTURE) MAKES_FOR_TARGET(ROW, CreateTextures, OBJECT_TEXTURE) \
    NAMED(ROW, Queries, OBJECT_QUERY) MAKES_FOR_TARGET(ROW, CreateQueries, OBJECT_QUERY) \
    ROW(void, DeleteSync, (GLsync fence), (fence), alive[OBJECT_FENCE] -= fence != NULL) \
    ROW(void, DeleteShader, (GLuint name), (name), count_deleted(OBJECT_SHADER, 1, &name)) \
    ROW(void, DeleteProgram, (GLuint name), (name), count_deleted(OBJECT_PROGRAM, 1, &name)) \
    ALLOCATES(ROW, BufferData, (GLenum target, GLsizeiptr size, const void *data, GLenum usage), \
              (target, size, data, usage)) \
    ALLOCATES(ROW, TexImage2D, \
              (GLenum target, GLint level, GLint stored, GLsizei width, GLsizei height, \
               GLint border, GLenum format, GLenum type, const void *pixels), \
              (target, level, stored, width, height, border, format, type, pixels)) \
    ALLOCATES(ROW, TexImage3D, \
              (GLenum target, GLint level, GLint stored, GLsizei width, GLsizei height, \
               GLsizei depth, GLint border, GLenum format, GLenum type, const void *pixels), \
              (target, level, stored, width, height, depth, border, format, type, pixels)) \
    ALLOCATES(ROW, TexStorage2D, \
              (GLenum target, GLsizei levels, GLenum stored, GLsizei width, GLsizei height), \
              (target, levels, stored, width, height)) \
    ALLOCATES(ROW, BufferStorage, \
              (GLenum target, GLsizeiptr size, const void *data, GLbitfield flags), \
              (target, size, data, flags)) \
    ALLOCATES(ROW, RenderbufferStorageMultisample, \
              (GLenum target, GLsizei samples, GLenum format, GLsizei width, GLsizei height), \
              (target, samples, format, width, height))

#define FUNCTIONS(ROW) \
    ROW(GLsync, FenceSync, (GLenum condition, GLbitfield flags), (condition, flags), \
        alive[OBJECT_FENCE]++) \
    ROW(GLuint, CreateShader, (GLenum type), (type), alive[OBJECT_SHADER]++) \
    ROW(GLuint, CreateProgram, (void), (), alive[OBJECT_PROGRAM]++) \
    ROW(GLuint, CreateShaderProgramv, (GLenum type, GLsizei n, const GLchar *const *texts), \
        (type, n, texts), alive[OBJECT_PROGRAM]++)

PROCEDURES(DEFINE_PROCEDURE)
FUNCTIONS(DEFINE_FUNCTION)

// NOLINTNEXTLINE(readability-function-*): one statement, repeated by the tables
void gl_objects_watch(void) {
    PROCEDURES(INTERPOSE)
    FUNCTIONS(INTERPOSE)
} // clang-format on

ptrdiff_t gl_objects_alive(ObjectKind kind) {
    return alive[kind];
}

ptrdiff_t gl_objects_in_all(void) {
    ptrdiff_t count = 0;
    for (int kind = 0; kind < OBJECT_KINDS; kind++) {
        count += alive[kind];
    }
    return count;
}

bool gl_ran_out_of_memory(void) {
    enum { MOST_ERROR_FLAGS = 8 }; // a lost context reports an error for ever
    bool ran_out = false;
    for (int i = 0; allocated && i < MOST_ERROR_FLAGS; i++) {
        GLenum flag = glGetError();
        ran_out |= flag == GL_OUT_OF_MEMORY;
        allocated = flag != GL_NO_ERROR;
    }
    allocated = false;
    return ran_out;
}
