// The finished picture at the size that was asked for: enlarged, read back or shown.
#pragma once

#include <glad/gl.h>
#include <stdbool.h>
#include <stdint.h>

// Zero is valid, and holds nothing.
typedef struct Picture {
    int width, height;
    GLuint framebuffer; // the target's own, or `enlarged`
    GLuint enlarged, enlarged_colour;
} Picture;

// A framebuffer that holds a frame, with one sample a pixel.
typedef struct DrawnFrame {
    GLuint framebuffer;
    int width, height;
} DrawnFrame;

// Takes the frame as it is, or enlarges it to this size, and leaves the picture bound for drawing.
void picture_take(Picture *picture, DrawnFrame drawn, int width, int height);

void picture_read(const Picture *picture, uint8_t *rgb);

// As large as a window of this size allows, in its middle.
void picture_present(const Picture *picture, int width, int height);

void picture_free(Picture *picture);
