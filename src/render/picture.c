#include "render/picture.h"

#include <math.h>
#include <stddef.h>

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

void picture_read(Picture *picture, uint8_t *rgb) {
    enlarge(picture);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->frame.framebuffer);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, picture->width, picture->height, GL_RGB, GL_UNSIGNED_BYTE, rgb);
    // GL's rows go upwards.
    size_t row_size = (size_t)picture->width * 3;
    for (int y = 0; y < picture->height / 2; y++) {
        uint8_t *top = rgb + (size_t)y * row_size;
        uint8_t *bottom = rgb + (size_t)(picture->height - 1 - y) * row_size;
        for (size_t i = 0; i < row_size; i++) {
            uint8_t byte = top[i];
            top[i] = bottom[i];
            bottom[i] = byte;
        }
    }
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
    glDeleteFramebuffers(1, &picture->enlarged);
    glDeleteRenderbuffers(1, &picture->enlarged_colour);
    *picture = (Picture){0};
}
