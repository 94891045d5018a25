// The overlay's typeface: pen strokes, drawn into an atlas at whatever size the screen needs.
#pragma once

#include "base/array.h"

#include <stdint.h>

enum {
    FONT_CAP_HEIGHT = 10, // at scale 1
    FIRST_GLYPH = ' ',
    GLYPH_COUNT = 96, // printable ASCII, and in place of DEL a solid block for filled shapes
    FONT_COLUMNS = 16,
};

typedef struct Font {
    double scale;
    int cell_width, cell_height; // of each glyph in the atlas, in pixels
    int margin, cap_top;         // where in its cell the pen starts, and where capitals do
    int width, height;           // of the atlas
    int advances[GLYPH_COUNT];
    ARRAY(uint8_t) coverage;
} Font;

// `font` is zero or an earlier font. False when memory runs out.
bool font_build(Font *font, double scale);
void font_free(Font *font);
