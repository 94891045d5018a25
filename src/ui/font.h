// The overlay's typeface, DejaVu Sans. Glyphs are drawn into an atlas as they are first needed.
#pragma once

#include "base/array.h"

#include <stb_truetype.h>
#include <stdint.h>

enum {
    FONT_CAP_HEIGHT = 9, // at scale 1
    FONT_ATLAS_WIDTH = 1024,
    FONT_SOLID_TEXEL = 1, // along both axes: it is opaque, for filled shapes
    MAX_LINE_GLYPHS = 512,
};

typedef struct GlyphImage {
    uint16_t u, v, width, height; // in the atlas
    int16_t left, top;            // from the pen
    bool drawn;
} GlyphImage;

typedef struct Font {
    double scale;
    stbtt_fontinfo face;
    float pixels_a_unit;
    GlyphImage *images; // of each glyph, at each fraction of a pixel
    ARRAY(uint8_t) atlas;
    int shelf_x, shelf_y; // where the next image goes
    unsigned revision;    // of the atlas
} Font;

// From left to right. A longer text is cut short.
typedef struct TextLine {
    int glyphs[MAX_LINE_GLYPHS];
    float pens[MAX_LINE_GLYPHS]; // in pixels
    int count;
    float width;
} TextLine;

// Call it before each frame's text, with `font` zero at first. False when memory runs out.
bool font_begin(Font *font, double scale);
void font_free(Font *font);

// The characters of UTF-8 text from left to right, and how many. Hebrew and Arabic run from the
// right, and Arabic's letters join. A text that `stands_alone` starts on its first letter's side.
int in_visual_order(const char *text, bool stands_alone, uint32_t visual[MAX_LINE_GLYPHS]);

void font_lay_out(const Font *font, const char *text, TextLine *line);

// For a pen that is `fraction` of a pixel past a whole one. NULL when memory runs out.
const GlyphImage *font_glyph_image(Font *font, int glyph, double fraction);

static inline int font_atlas_height(const Font *font) {
    return (int)(font->atlas.count / FONT_ATLAS_WIDTH);
}
