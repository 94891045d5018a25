#include "render/target.h"

#include "base/array.h"
#include "render/gl_names.h"

enum { SAMPLES = 4 }; // GL 3.3 promises four

static const GLenum FORMATS[] = {
    [CHANNELS_DISPLAY] = GL_RGBA8, [CHANNELS_DEEP] = GL_RGBA16, [CHANNELS_GEOMETRY] = GL_RGBA32F};

static void attach_colour(const Target *target, GLuint framebuffer, GLuint renderbuffer,
                          int samples, const char *name) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, FORMATS[target->channels],
                                     target->width, target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    gl_name(GL_FRAMEBUFFER, framebuffer, name);
    gl_name(GL_RENDERBUFFER, renderbuffer, name);
}

static void allocate_depth(Target *target) {
    GLenum kind = target_depth_kind(target);
    glGenTextures(1, &target->depth);
    glBindTexture(kind, target->depth);
    if (target->samples > 0) {
        glTexImage2DMultisample(kind, target->samples, GL_DEPTH_COMPONENT32F, target->width,
                                target->height, GL_TRUE);
    } else {
        glTexImage2D(kind, 0, GL_DEPTH_COMPONENT32F, target->width, target->height, 0,
                     GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
        glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    gl_name(GL_TEXTURE, target->depth, "depth");
    glBindTexture(kind, 0);
}

// A rectangle texture has no levels, which makes it quicker for llvmpipe to read.
static bool allocate_gbuffer(Target *target) {
    glGenTextures(1, &target->gbuffer);
    glBindTexture(GL_TEXTURE_RECTANGLE, target->gbuffer);
    glTexImage2D(GL_TEXTURE_RECTANGLE, 0, GL_RGBA32UI, target->width, target->height, 0,
                 GL_RGBA_INTEGER, GL_UNSIGNED_INT, NULL);
    glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glGenFramebuffers(1, &target->gbuffer_pass);
    glBindFramebuffer(GL_FRAMEBUFFER, target->gbuffer_pass);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_RECTANGLE,
                           target->gbuffer, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, target->depth, 0);
    gl_name(GL_FRAMEBUFFER, target->gbuffer_pass, "G-buffer");
    gl_name(GL_TEXTURE, target->gbuffer, "G-buffer");
    glBindTexture(GL_TEXTURE_RECTANGLE, 0);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool allocate(Target *target) {
    glGenRenderbuffers(COUNT_OF(target->renderbuffers), target->renderbuffers);
    glGenFramebuffers(1, &target->resolved);
    attach_colour(target, target->resolved, target->renderbuffers[0], 0, "picture");
    target->drawn = target->resolved;
    if (target->samples > 0) {
        glBindRenderbuffer(GL_RENDERBUFFER, target->renderbuffers[2]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, 0, GL_DEPTH_COMPONENT16, target->width,
                                         target->height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                  target->renderbuffers[2]);
        glGenFramebuffers(1, &target->drawn);
        attach_colour(target, target->drawn, target->renderbuffers[1], target->samples, "samples");
    }
    allocate_depth(target);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, target->depth, 0);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE &&
           (target->samples > 0 || allocate_gbuffer(target));
}

bool target_bind(Target *target, const DrawSettings *settings, Error *error) {
    int width = settings->width, height = settings->height;
    int samples =
        QUALITIES[settings->quality].multisampled && draws_colours(settings) ? SAMPLES : 0;
    if (width != target->width || height != target->height || samples != target->samples ||
        settings->channels != target->channels) {
        target_free(target);
        *target = (Target){width, height, samples, .channels = settings->channels};
        if (!allocate(target)) {
            target_free(target);
            return fail(error, STATUS_FAILED,
                        "the GL driver cannot make a picture of %dx%d; lower --resolution", width,
                        height);
        }
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->drawn);
    glViewport(0, 0, width, height);
    return true;
}

static void blit(const Target *target, GLuint from, GLuint to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void target_resolve(const Target *target) {
    if (target->drawn != target->resolved) {
        blit(target, target->drawn, target->resolved);
    }
}

void target_free(Target *target) {
    if (target->drawn != target->resolved) {
        glDeleteFramebuffers(1, &target->drawn);
    }
    glDeleteFramebuffers(1, &target->resolved);
    glDeleteFramebuffers(1, &target->gbuffer_pass);
    glDeleteTextures(1, &target->gbuffer);
    glDeleteTextures(1, &target->depth);
    glDeleteRenderbuffers(COUNT_OF(target->renderbuffers), target->renderbuffers);
    *target = (Target){0};
}
