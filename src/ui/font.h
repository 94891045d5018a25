// The overlay's typeface: pen strokes, drawn into an atlas at whatever size the screen needs.
#pragma once

#include "base/array.h"
#include "ui/glyphs.h"

enum {
    FONT_CAP_HEIGHT = 10, // at scale 1
    FONT_COLUMNS = 16,
};

typedef struct Font {
    double scale;
    int cell_width, cell_height; // of each glyph in the atlas, in pixels
    int margin, cap_top;         // where in its cell the pen starts, and where capitals do
    int width, height;           // of the atlas
    int count;
    uint32_t codes[MAX_GLYPHS];
    int advances[MAX_GLYPHS];
    ARRAY(uint8_t) coverage;
} Font;

// `font` is zero or an earlier font. False when memory runs out.
bool font_build(Font *font, double scale);
void font_free(Font *font);

// Steps over one character of UTF-8. One that the typeface lacks gives the question mark.
int font_next_glyph(const Font *font, const char **text);

// The cell after the last character is a solid block, for filled shapes.
static inline int font_solid_glyph(const Font *font) {
    return font->count;
}
