#include "ui/font.h"

#include "base/embedded.h"
#include "base/numbers.h"
#include "base/utf8.h"

#include <fribidi.h>
#include <math.h>

extern const EmbeddedFile EMBEDDED_FONTS[];

enum { PEN_PHASES = 4, SOLID_SIDE = 2 * FONT_SOLID_TEXEL, FULL_ATLAS_HEIGHT = 2048 };

static bool grow_atlas(Font *font, int height) {
    size_t size = (size_t)height * FONT_ATLAS_WIDTH, had = font->atlas.count;
    if (size > had) {
        if (!array_reserve(&font->atlas, size - had)) {
            return false;
        }
        memset(font->atlas.items + had, 0, size - had);
        font->atlas.count = size;
    }
    return true;
}

bool font_begin(Font *font, double scale) {
    if (font->scale == scale && font_atlas_height(font) < FULL_ATLAS_HEIGHT) {
        return true;
    }
    font_free(font);
    *font = (Font){.shelf_x = SOLID_SIDE, .revision = font->revision + 1};
    stbtt_InitFont(&font->face, EMBEDDED_FONTS->bytes, 0);
    font->images = calloc((size_t)font->face.numGlyphs * PEN_PHASES, sizeof *font->images);
    if (!font->images || !grow_atlas(font, SOLID_SIDE)) {
        return false;
    }
    memset(font->atlas.items, UINT8_MAX, SOLID_SIDE);
    memset(font->atlas.items + FONT_ATLAS_WIDTH, UINT8_MAX, SOLID_SIDE);
    // There is no hinting, but capitals of whole pixels have sharp tops and feet.
    int cap_height;
    stbtt_GetCodepointBox(&font->face, 'H', NULL, NULL, NULL, &cap_height);
    font->pixels_a_unit = (float)(round(FONT_CAP_HEIGHT * scale) / cap_height);
    font->scale = scale;
    return true;
}

void font_free(Font *font) {
    free(font->images);
    array_free(&font->atlas);
}

int in_visual_order(const char *text, bool stands_alone, uint32_t visual[MAX_LINE_GLYPHS]) {
    FriBidiChar logical[MAX_LINE_GLYPHS];
    int count = 0;
    while (*text && count < MAX_LINE_GLYPHS) {
        logical[count++] = utf8_next(&text);
    }
    FriBidiParType direction = stands_alone ? FRIBIDI_PAR_ON : FRIBIDI_PAR_LTR;
    bool ordered =
        count > 0 && fribidi_log2vis(logical, count, &direction, visual, NULL, NULL, NULL);
    return ordered ? count : 0;
}

void font_lay_out(const Font *font, const char *text, TextLine *line) {
    uint32_t visual[MAX_LINE_GLYPHS];
    line->count = in_visual_order(text, false, visual);
    line->width = 0;
    for (int i = 0; i < line->count; i++) {
        int advance;
        line->glyphs[i] = stbtt_FindGlyphIndex(&font->face, (int)visual[i]);
        line->pens[i] = line->width;
        stbtt_GetGlyphHMetrics(&font->face, line->glyphs[i], &advance, NULL);
        line->width += (float)advance * font->pixels_a_unit;
    }
}

const GlyphImage *font_glyph_image(Font *font, int glyph, double fraction) {
    int phase = min_int((int)(fraction * PEN_PHASES), PEN_PHASES - 1);
    GlyphImage *image = &font->images[glyph * PEN_PHASES + phase];
    if (image->drawn) {
        return image;
    }
    float size = font->pixels_a_unit, shift = (float)phase / PEN_PHASES;
    int left, top, right, bottom;
    stbtt_GetGlyphBitmapBoxSubpixel(&font->face, glyph, size, size, shift, 0, &left, &top, &right,
                                    &bottom);
    int width = min_int(right - left, FONT_ATLAS_WIDTH), height = bottom - top;
    if (font->shelf_x + width > FONT_ATLAS_WIDTH) {
        font->shelf_x = 0;
        font->shelf_y = font_atlas_height(font);
    }
    int u = font->shelf_x, v = font->shelf_y;
    if (!grow_atlas(font, v + height)) {
        return NULL;
    }
    stbtt_MakeGlyphBitmapSubpixel(&font->face, font->atlas.items + v * FONT_ATLAS_WIDTH + u, width,
                                  height, FONT_ATLAS_WIDTH, size, size, shift, 0, glyph);
    *image =
        (GlyphImage){(uint16_t)u,  (uint16_t)v, (uint16_t)width, (uint16_t)height, (int16_t)left,
                     (int16_t)top, true};
    font->shelf_x += width;
    font->revision++;
    return image;
}
