#include "render/gl_changes.h"

#include "render/interpose.h"

static StateChanges changes;

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): `Type` is a type
#define UNIFORM(ROW, suffix, parameters, arguments) \
    ROW(void, Uniform##suffix, parameters, arguments, changes.uniforms++)
#define VECTOR(ROW, suffix, Type) \
    UNIFORM(ROW, suffix, (GLint at, GLsizei n, const Type *values), (at, n, values))
#define MATRIX(ROW, suffix) \
    UNIFORM(ROW, Matrix##suffix, (GLint at, GLsizei n, GLboolean rows, const GLfloat *values), \
            (at, n, rows, values))
#define UNIFORMS(ROW, letter, Type) \
    UNIFORM(ROW, 1##letter, (GLint at, Type x), (at, x)) \
    UNIFORM(ROW, 2##letter, (GLint at, Type x, Type y), (at, x, y)) \
    UNIFORM(ROW, 3##letter, (GLint at, Type x, Type y, Type z), (at, x, y, z)) \
    UNIFORM(ROW, 4##letter, (GLint at, Type x, Type y, Type z, Type w), (at, x, y, z, w)) \
    VECTOR(ROW, 1##letter##v, Type) VECTOR(ROW, 2##letter##v, Type) \
    VECTOR(ROW, 3##letter##v, Type) VECTOR(ROW, 4##letter##v, Type)
// NOLINTEND(bugprone-macro-parentheses)

#define CHANGES(ROW) \
    UNIFORMS(ROW, f, GLfloat) UNIFORMS(ROW, i, GLint) UNIFORMS(ROW, ui, GLuint) \
    MATRIX(ROW, 2fv) MATRIX(ROW, 3fv) MATRIX(ROW, 4fv) \
    ROW(void, BindTexture, (GLenum target, GLuint name), (target, name), changes.textures++) \
    ROW(void, BindVertexArray, (GLuint name), (name), changes.vertex_arrays++) \
    ROW(void, BindBufferRange, \
        (GLenum target, GLuint index, GLuint name, GLintptr offset, GLsizeiptr size), \
        (target, index, name, offset, size), changes.ranges++) \
    ROW(void, UseProgram, (GLuint name), (name), changes.programs++)

CHANGES(DEFINE_PROCEDURE)

// NOLINTNEXTLINE(readability-function-*): one statement, repeated by the table
void gl_changes_watch(void) {
    CHANGES(INTERPOSE)
} // clang-format on

StateChanges gl_changes_take(void) {
    StateChanges taken = changes;
    changes = (StateChanges){0};
    return taken;
}
