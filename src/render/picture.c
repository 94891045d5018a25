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

static void enlarge(DrawnFrame from, const Picture *to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->enlarged);
    glBlitFramebuffer(0, 0, from.width, from.height, 0, 0, to->width, to->height,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
}

void picture_take(Picture *picture, DrawnFrame drawn, int width, int height) {
    if (width != picture->width || height != picture->height) {
        picture_free(picture);
        *picture = (Picture){.width = width, .height = height};
    }
    picture->framebuffer = drawn.framebuffer;
    if (drawn.width != width || drawn.height != height) {
        if (!picture->enlarged) {
            allocate_enlarged(picture);
        }
        enlarge(drawn, picture);
        picture->framebuffer = picture->enlarged;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
}

void picture_read(const Picture *picture, uint8_t *rgb) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->framebuffer);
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

void picture_present(const Picture *picture, int width, int height) {
    double zoom = fmin((double)width / picture->width, (double)height / picture->height);
    int left = (int)lround((width - zoom * picture->width) / 2);
    int bottom = (int)lround((height - zoom * picture->height) / 2);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    if (left || bottom) {
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    glBlitFramebuffer(0, 0, picture->width, picture->height, left, bottom, width - left,
                      height - bottom, GL_COLOR_BUFFER_BIT, zoom == 1 ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void picture_free(Picture *picture) {
    glDeleteFramebuffers(1, &picture->enlarged);
    glDeleteRenderbuffers(1, &picture->enlarged_colour);
    *picture = (Picture){0};
}
