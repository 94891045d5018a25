#include "render/overlay.h"

#include "render/program.h"

// The last unit that GL 3.3 promises, so that the renderer's textures stay bound.
enum { ATLAS_UNIT = 15 };

struct OverlayPainter {
    GLuint program, vertex_array, buffer, atlas;
    unsigned atlas_revision;
};

static void describe_attribute(GLuint index, GLint size, GLenum type, size_t offset) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, size, type, type == GL_UNSIGNED_BYTE, sizeof(OverlayVertex),
                          (const void *)offset); // NOLINT(performance-no-int-to-ptr)
}

OverlayPainter *overlay_painter_create(Error *error) {
    OverlayPainter *painter = calloc(1, sizeof *painter);
    if (!painter) {
        fail_memory(error);
        return NULL;
    }
    painter->program =
        program_create(&(ProgramDesc){.vertex = "overlay.vert", .fragment = "overlay.frag"}, error);
    if (!painter->program) {
        free(painter);
        return NULL;
    }
    glGenTextures(1, &painter->atlas);
    glGenBuffers(1, &painter->buffer);
    glGenVertexArrays(1, &painter->vertex_array);
    glBindVertexArray(painter->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, painter->buffer);
    describe_attribute(0, 2, GL_FLOAT, offsetof(OverlayVertex, x));
    describe_attribute(1, 2, GL_UNSIGNED_SHORT, offsetof(OverlayVertex, u));
    describe_attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(OverlayVertex, rgba));
    glBindVertexArray(0);
    return painter;
}

void overlay_painter_destroy(OverlayPainter *painter) {
    if (painter) {
        glDeleteProgram(painter->program);
        glDeleteVertexArrays(1, &painter->vertex_array);
        glDeleteBuffers(1, &painter->buffer);
        glDeleteTextures(1, &painter->atlas);
        free(painter);
    }
}

static void bind_atlas(OverlayPainter *painter, const Font *font) {
    glActiveTexture(GL_TEXTURE0 + ATLAS_UNIT);
    glBindTexture(GL_TEXTURE_2D, painter->atlas);
    if (painter->atlas_revision != font->revision) {
        painter->atlas_revision = font->revision;
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, FONT_ATLAS_WIDTH, font_atlas_height(font), 0, GL_RED,
                     GL_UNSIGNED_BYTE, font->atlas.items);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    glActiveTexture(GL_TEXTURE0);
}

void overlay_paint(OverlayPainter *painter, const Overlay *overlay) {
    GLuint program = painter->program;
    glUseProgram(program);
    bind_atlas(painter, &overlay->font);
    glUniform1i(glGetUniformLocation(program, "atlas"), ATLAS_UNIT);
    glUniform2f(glGetUniformLocation(program, "atlas_size"), FONT_ATLAS_WIDTH,
                (float)font_atlas_height(&overlay->font));
    glUniform2f(glGetUniformLocation(program, "picture_size"), (float)overlay->pixels_x,
                (float)overlay->pixels_y);
    glBindVertexArray(painter->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, painter->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(overlay->vertices.count * sizeof(OverlayVertex)),
                 overlay->vertices.items, GL_STREAM_DRAW);

    glViewport(0, 0, overlay->pixels_x, overlay->pixels_y);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    // The window's own alpha stays, or a compositor would show the desktop through the panels.
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)overlay->vertices.count);
    glDisable(GL_BLEND);
    glBindVertexArray(0);
}
