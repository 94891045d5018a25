// The finished picture at the size that was asked for: enlarged, read back or shown.
#pragma once

#include <glad/gl.h>
#include <stdbool.h>
#include <stdint.h>

// A framebuffer that holds a frame, with one sample a pixel.
typedef struct DrawnFrame {
    GLuint framebuffer;
    int width, height;
} DrawnFrame;

// Zero is valid, and holds nothing.
typedef struct Picture {
    int width, height;
    DrawnFrame frame; // the target's own, or `enlarged`
    GLuint enlarged, enlarged_colour;
    GLuint readback; // a pixel buffer
    bool presented;  // so frames are enlarged on their way to the window, which saves a copy
} Picture;

// Takes the frame as it is, or enlarges it to this size, and leaves the picture bound for drawing.
void picture_take(Picture *picture, DrawnFrame drawn, int width, int height);

void picture_request(Picture *picture);
bool picture_collect(const Picture *picture, uint8_t *pixels, int channels);

// As large as a window of this size allows, in its middle.
void picture_present(Picture *picture, int width, int height);

void picture_free(Picture *picture);
