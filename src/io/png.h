// Pictures in memory, written as PNG.
#pragma once

#include "base/output.h"

#include <stdint.h>

// Three bytes a pixel, top row first.
typedef struct RgbImage {
    const uint8_t *rgb;
    int width, height;
} RgbImage;

// To an open stream, whose write errors the caller checks. False when memory runs out.
bool png_write(FILE *file, RgbImage image, Error *error);

// Metadata, in UTF-8. A NULL key ends a list.
typedef struct PngText {
    const char *key, *text;
} PngText;

bool png_write_with_texts(FILE *file, RgbImage image, const PngText *texts, Error *error);

// The same for four bytes a pixel, of which the last is alpha.
bool png_write_rgba(FILE *file, const uint8_t *rgba, int width, int height, Error *error);

// To a file that appears whole or not at all.
bool png_save(const char *path, RgbImage image, Error *error);
