#include "render/fill_floor.h"

#include "base/clock.h"
#include "base/hash.h"
#include "render/program.h"

#include <stdlib.h>

enum { IMAGE_SIZE = 512, COLOUR = 0, DEPTH = 1 };
static const float TEXELS_A_PIXEL = 1.5F; // between two mipmap levels, so that both are read

// A run of layers grows until the wait at its end is a small part of its time.
enum { SHORTEST_RUN = 4, LONGEST_RUN = 4096, SHORTEST_RUN_MS = 10 };

struct FillFloor {
    int width, height;
    int run_length;
    GLuint program, no_attributes, texture, framebuffer, targets[2];
};

static bool create_noise_texture(FillFloor *layer, Error *error) {
    uint32_t *texels = malloc(sizeof *texels * IMAGE_SIZE * IMAGE_SIZE);
    if (!texels) {
        return fail_memory(error);
    }
    for (unsigned i = 0; i < IMAGE_SIZE * IMAGE_SIZE; i++) {
        texels[i] = (uint32_t)mix(0, i);
    }
    glActiveTexture(GL_TEXTURE0);
    glGenTextures(1, &layer->texture);
    glBindTexture(GL_TEXTURE_2D, layer->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, IMAGE_SIZE, IMAGE_SIZE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 texels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    free(texels);
    return true;
}

static void attach_target(const FillFloor *layer, int target, GLenum attachment, GLenum format) {
    glBindRenderbuffer(GL_RENDERBUFFER, layer->targets[target]);
    glRenderbufferStorage(GL_RENDERBUFFER, format, layer->width, layer->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, layer->targets[target]);
}

static bool create_framebuffer(FillFloor *layer, Error *error) {
    glGenFramebuffers(1, &layer->framebuffer);
    glGenRenderbuffers(2, layer->targets);
    glBindFramebuffer(GL_FRAMEBUFFER, layer->framebuffer);
    attach_target(layer, COLOUR, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach_target(layer, DEPTH, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           fail(error, STATUS_FAILED, "the GL driver cannot draw a %dx%d picture", layer->width,
                layer->height);
}

FillFloor *fill_floor_create(int width, int height, Error *error) {
    FillFloor *layer = malloc(sizeof *layer);
    if (!layer) {
        fail_memory(error);
        return NULL;
    }
    ProgramDesc shaders = {.vertex = "fill_floor.vert", .fragment = "fill_floor.frag"};
    *layer = (FillFloor){width, height, SHORTEST_RUN, .program = program_create(&shaders, error)};
    if (!layer->program || !create_noise_texture(layer, error) ||
        !create_framebuffer(layer, error)) {
        fill_floor_destroy(layer);
        return NULL;
    }
    glGenVertexArrays(1, &layer->no_attributes);
    glUseProgram(layer->program);
    glUniform2f(glGetUniformLocation(layer->program, "repeats"),
                (float)width * TEXELS_A_PIXEL / IMAGE_SIZE,
                (float)height * TEXELS_A_PIXEL / IMAGE_SIZE);
    fill_floor_time(layer); // drivers finish compiling at the first draw
    return layer;
}

void fill_floor_destroy(FillFloor *layer) {
    if (layer) {
        glDeleteProgram(layer->program);
        glDeleteVertexArrays(1, &layer->no_attributes);
        glDeleteTextures(1, &layer->texture);
        glDeleteFramebuffers(1, &layer->framebuffer);
        glDeleteRenderbuffers(2, layer->targets);
        free(layer);
    }
}

// Whatever a frame of the city left set, the layer is the same work.
static void set_state(const FillFloor *layer) {
    glBindFramebuffer(GL_FRAMEBUFFER, layer->framebuffer);
    glViewport(0, 0, layer->width, layer->height);
    glDisable(GL_BLEND);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    glDepthMask(GL_TRUE);
    glUseProgram(layer->program);
    glBindVertexArray(layer->no_attributes);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, layer->texture);
}

static double time_layers(const FillFloor *layer, int count) {
    set_state(layer);
    glFinish();
    double start = clock_ms();
    for (int i = 0; i < count; i++) {
        glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0, 0, 0, 1});
        glClearBufferfv(GL_DEPTH, 0, (const GLfloat[]){1});
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glFinish();
    return clock_ms() - start;
}

double fill_floor_time(FillFloor *layer) {
    return time_layers(layer, 1);
}

double fill_layer_time(FillFloor *layer) {
    double ms = time_layers(layer, layer->run_length);
    while (ms < SHORTEST_RUN_MS && layer->run_length < LONGEST_RUN) {
        layer->run_length *= 2;
        ms = time_layers(layer, layer->run_length);
    }
    return ms / layer->run_length;
}
