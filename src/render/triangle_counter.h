// The triangles that the device drew in each of the last few frames, by its own count.
#pragma once

#include <glad/gl.h>
#include <stdbool.h>
#include <stdint.h>

enum { COUNTED_FRAMES = 4 };

typedef struct TriangleCounter {
    GLenum target;
    GLuint queries[COUNTED_FRAMES];
    uint64_t frames;
} TriangleCounter;

void triangle_counter_create(TriangleCounter *counter, bool software);
void triangle_counter_free(TriangleCounter *counter);

// These go round a frame's draws.
void triangle_counter_begin(TriangleCounter *counter);
void triangle_counter_end(TriangleCounter *counter);

// Waits for that frame. 0 before the first.
uint64_t triangle_counter_read(const TriangleCounter *counter, int frames_ago);
