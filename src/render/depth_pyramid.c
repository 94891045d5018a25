#include "render/depth_pyramid.h"

#include "base/numbers.h"
#include "render/device.h"
#include "render/gl_names.h"
#include "render/program.h"
#include "render/submit_measures.h"

// Uniforms of shaders/depth_pyramid.comp.
enum { AT_SOURCE_SIZE, AT_BLOCK, AT_LEVEL_OR_SAMPLES, AT_INVERSE_HEIGHT };

static int blocks_in(int length, int block) {
    return (length + block - 1) / block;
}

// Enough for an object as large as the picture.
static int level_count(const DepthPyramid *pyramid) {
    int texels = blocks_in(max_int(pyramid->width, pyramid->height), PYRAMID_BLOCK), levels = 1;
    while (texels > PYRAMID_SPAN << (levels - 1)) {
        levels++;
    }
    return levels;
}

// GL halves a level's sides by rounding down, so they are padded until they halve exactly.
static bool allocate(DepthPyramid *pyramid, int width, int height, Error *error) {
    pyramid->width = width;
    pyramid->height = height;
    int levels = level_count(pyramid), top = 1 << (levels - 1);
    glDeleteTextures(1, &pyramid->texture);
    glGenTextures(1, &pyramid->texture);
    glBindTexture(GL_TEXTURE_2D, pyramid->texture);
    glTexStorage2D(GL_TEXTURE_2D, levels, GL_R32F, blocks_in(width, PYRAMID_BLOCK * top) * top,
                   blocks_in(height, PYRAMID_BLOCK * top) * top);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl_name(GL_TEXTURE, pyramid->texture, "depth pyramid");
    if (!device_had_memory(error)) {
        pyramid->width = 0; // to try again
        return false;
    }
    return true;
}

// Fills a level from the bound texture, whose size becomes the level's.
static void reduce(const DepthPyramid *pyramid, int level, int block, int size[2]) {
    glUniform2iv(AT_SOURCE_SIZE, 1, size);
    glUniform1i(AT_BLOCK, block);
    size[0] = blocks_in(size[0], block);
    size[1] = blocks_in(size[1], block);
    glBindImageTexture(0, pyramid->texture, level, GL_FALSE, 0, GL_WRITE_ONLY, GL_R32F);
    glDispatchCompute((GLuint)blocks_in(size[0], PYRAMID_GROUP),
                      (GLuint)blocks_in(size[1], PYRAMID_GROUP), 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
}

static bool reduce_all(DepthPyramid *pyramid, const Target *target, double floor_below,
                       Error *error) {
    int size[2] = {target->width, target->height};
    bool multisampled = target->samples > 0;
    if (!compute_use(multisampled ? &pyramid->multisampled_program : &pyramid->program,
                     "depth_pyramid.comp", multisampled ? "#define MULTISAMPLED\n" : "", error)) {
        return false;
    }
    glBindTexture(target_depth_kind(target), target->depth);
    glUniform1i(AT_LEVEL_OR_SAMPLES, target->samples);
    glUniform1f(AT_INVERSE_HEIGHT, floor_below > 0.01 ? (float)(1 / floor_below) : 0);
    reduce(pyramid, 0, PYRAMID_BLOCK, size);
    glBindTexture(target_depth_kind(target), 0);

    if (!compute_use(&pyramid->program, "depth_pyramid.comp", "", error)) {
        return false;
    }
    glBindTexture(GL_TEXTURE_2D, pyramid->texture);
    glUniform1f(AT_INVERSE_HEIGHT, 0);
    for (int level = 1; level < level_count(pyramid); level++) {
        glUniform1i(AT_LEVEL_OR_SAMPLES, level - 1);
        reduce(pyramid, level, 2, size);
    }
    return true;
}

bool depth_pyramid_build(DepthPyramid *pyramid, const Target *target, double floor_below,
                         Error *error) {
    glActiveTexture(GL_TEXTURE0 + UNIT_DEPTH);
    if ((pyramid->width != target->width || pyramid->height != target->height) &&
        !allocate(pyramid, target->width, target->height, error)) {
        return false;
    }
    // The depth is read while no framebuffer draws to it.
    GLint framebuffer = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    gl_group_begin("depth pyramid");
    bool built = reduce_all(pyramid, target, floor_below, error);
    gl_group_end();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)framebuffer);
    return built;
}

void depth_pyramid_free(DepthPyramid *pyramid) {
    glDeleteTextures(1, &pyramid->texture);
    glDeleteProgram(pyramid->program);
    glDeleteProgram(pyramid->multisampled_program);
}
