#include "render/program.h"

#include "base/array.h"
#include "base/embedded.h"
#include "render/gl_names.h"

#include <assert.h>
#include <stdio.h>

extern const EmbeddedFile EMBEDDED_SHADERS[];

// GL joins the strings itself, so a source is a list of stretches of the embedded files.
typedef struct ShaderText {
    const GLchar *strings[128];
    GLint lengths[128];
    GLsizei count;
} ShaderText;

static void add_text(ShaderText *source, const char *start, const char *end) {
    assert((size_t)source->count < COUNT_OF(source->strings));
    source->strings[source->count] = start;
    source->lengths[source->count++] = (GLint)(end - start);
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void add_file(ShaderText *source, const char *name, const char *defines) {
    const EmbeddedFile *file = embedded_find(EMBEDDED_SHADERS, name);
    assert(file);
    const char *pending = (const char *)file->bytes;
    const char *line = pending;
    for (const char *next; (next = strchr(line, '\n')) != NULL; line = next + 1) {
        char included[64];
        if (starts_with(line, "#version")) {
            add_text(source, pending, next + 1);
            add_text(source, defines, defines + strlen(defines));
        } else if (starts_with(line, "#extension GL_GOOGLE_include_directive")) {
            add_text(source, pending, line); // only the validator knows this extension
        } else if (sscanf(line, "#include \"%63[^\"]", included) == 1) {
            add_text(source, pending, line);
            add_file(source, included, "");
        } else {
            continue;
        }
        pending = next + 1;
    }
    add_text(source, pending, line);
}

static bool attach_stage(GLuint program, GLenum stage, const char *name, const char *defines,
                         Error *error) {
    if (!name) {
        return true;
    }
    ShaderText source = {0};
    add_file(&source, name, defines ? defines : "");
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, source.count, source.strings, source.lengths);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[400] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        error_set(error, STATUS_FAILED, "the GL driver rejected %s: %s", name, log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

static bool link_stages(GLuint program, Error *error) {
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[400] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        return fail(error, STATUS_FAILED, "the GL driver could not link a shader: %s", log);
    }
    return true;
}

// Its last stage's file, and what is defined.
static void name_program(GLuint program, const ProgramDesc *desc) {
    char name[200], word[64];
    int length = snprintf(name, sizeof name, "%s", desc->compute ? desc->compute : desc->fragment);
    const char *line = desc->defines ? desc->defines : "";
    for (int used = 0;
         (size_t)length < sizeof name && sscanf(line, " #define %63[^\n]%n", word, &used) == 1;
         line += used) {
        length += snprintf(name + length, sizeof name - (size_t)length, " %s", word);
    }
    gl_name(GL_PROGRAM, program, name);
}

GLuint program_create(const ProgramDesc *desc, Error *error) {
    GLuint program = glCreateProgram();
    if (attach_stage(program, GL_VERTEX_SHADER, desc->vertex, desc->defines, error) &&
        attach_stage(program, GL_FRAGMENT_SHADER, desc->fragment, desc->defines, error) &&
        attach_stage(program, GL_COMPUTE_SHADER, desc->compute, desc->defines, error) &&
        link_stages(program, error)) {
        name_program(program, desc);
        return program;
    }
    glDeleteProgram(program);
    return 0;
}

bool compute_use(GLuint *program, const char *file, const char *defines, Error *error) {
    if (!*program) {
        *program = program_create(&(ProgramDesc){.compute = file, .defines = defines}, error);
    }
    glUseProgram(*program);
    return *program != 0;
}
