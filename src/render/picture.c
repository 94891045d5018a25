#include "render/picture.h"

#include <math.h>
#include <string.h>

static void allocate_enlarged(Picture *picture) {
    glGenRenderbuffers(1, &picture->enlarged_colour);
    glBindRenderbuffer(GL_RENDERBUFFER, picture->enlarged_colour);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, 0, GL_RGBA8, picture->width, picture->height);
    glGenFramebuffers(1, &picture->enlarged);
    glBindFramebuffer(GL_FRAMEBUFFER, picture->enlarged);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              picture->enlarged_colour);
}

static void enlarge(Picture *picture) {
    DrawnFrame from = picture->frame;
    if (from.width == picture->width && from.height == picture->height) {
        return;
    }
    if (!picture->enlarged) {
        allocate_enlarged(picture);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, picture->enlarged);
    glBlitFramebuffer(0, 0, from.width, from.height, 0, 0, picture->width, picture->height,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    picture->frame = (DrawnFrame){picture->enlarged, picture->width, picture->height};
}

void picture_take(Picture *picture, DrawnFrame drawn, int width, int height) {
    if (width != picture->width || height != picture->height) {
        picture_free(picture);
        *picture = (Picture){.width = width, .height = height};
    }
    picture->frame = drawn;
    if (!picture->presented) {
        enlarge(picture);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, picture->frame.framebuffer);
}

// Four bytes a pixel are the framebuffer's own, so a GPU copies them without the processor.
void picture_request(Picture *picture) {
    enlarge(picture);
    bool first = !picture->readback;
    if (first) {
        glGenBuffers(1, &picture->readback);
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, picture->readback);
    if (first) {
        glBufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)4 * picture->width * picture->height, NULL,
                     GL_STREAM_READ);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->frame.framebuffer);
    glReadPixels(0, 0, picture->width, picture->height, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glFlush();
}

bool picture_collect(const Picture *picture, uint8_t *pixels, int channels) {
    size_t width = (size_t)picture->width, height = (size_t)picture->height;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, picture->readback);
    const uint8_t *rows = glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0,
                                           (GLsizeiptr)(4 * width * height), GL_MAP_READ_BIT);
    for (size_t y = 0; rows && y < height; y++) {
        const uint8_t *from = rows + 4 * width * (height - 1 - y); // GL's rows go upwards
        uint8_t *to = pixels + (size_t)channels * width * y;
        if (channels == 4) {
            memcpy(to, from, 4 * width);
            continue;
        }
        for (size_t x = 0; x < width; x++) {
            memcpy(to + 3 * x, from + 4 * x, 3);
        }
    }
    bool whole = rows && glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return whole;
}

void picture_present(Picture *picture, int width, int height) {
    double zoom = fmin((double)width / picture->width, (double)height / picture->height);
    int left = (int)lround((width - zoom * picture->width) / 2);
    int bottom = (int)lround((height - zoom * picture->height) / 2);
    DrawnFrame from = picture->frame;
    picture->presented = true;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    if (left || bottom) {
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    bool same_size = from.width == width - 2 * left && from.height == height - 2 * bottom;
    glBlitFramebuffer(0, 0, from.width, from.height, left, bottom, width - left, height - bottom,
                      GL_COLOR_BUFFER_BIT, same_size ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void picture_free(Picture *picture) {
    glDeleteBuffers(1, &picture->readback);
    glDeleteFramebuffers(1, &picture->enlarged);
    glDeleteRenderbuffers(1, &picture->enlarged_colour);
    *picture = (Picture){0};
}
