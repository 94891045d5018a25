// Screen-door transparency, by which one level of detail fades into the next.
#pragma once

#include <stdint.h>

// A bit for each pixel of a repeating 4x4 square, row by row, with this share of them set in the
// order of a Bayer matrix.
static inline uint16_t dither_pixels(double share) {
    static const uint8_t ORDER[16] = {0, 10, 2, 8, 5, 15, 7, 13, 1, 11, 3, 9, 4, 14, 6, 12};
    unsigned pixels = 0;
    for (int i = 0; i < 16 && i + 0.5 < 16 * share; i++) {
        pixels |= 1U << ORDER[i];
    }
    return (uint16_t)pixels;
}
