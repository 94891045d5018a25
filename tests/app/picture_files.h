// What `render` wrote, read back. A failure fails the test, and pixels last until it ends.
#pragma once

#include "io/picture.h"

typedef struct Png {
    int width, height;
    const uint8_t *rgb;
} Png;

Png read_png(const char *path);

// In pixels from the top left, up to but not including the second corner.
typedef struct Area {
    int left, top, right, bottom;
} Area;

// The least area outside which two pictures of one size are the same. All zero if that is none.
Area changed_area(const char *first, const char *second);

// From 0 to 255, over all channels of an area.
double mean_difference(Png first, Png second, Area area);

typedef struct Exr {
    int width, height;
    const LinearPixel *pixels;
} Exr;

Exr read_exr(const char *path);

// Anywhere in its bytes.
bool file_holds(const char *path, const char *text);
