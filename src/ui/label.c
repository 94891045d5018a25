#include "ui/label.h"

#include "base/numbers.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// Lengths are in cap heights unless they are said to be pixels.
static const double CAPS_AN_EM = 0.73, LINE_PITCH = 1.75, BLUR = 0.2, MARGIN = 0.75;
enum { LARGEST_DRAWN_CAP = 160 };

typedef struct SetGlyph {
    const stbtt_fontinfo *face;
    int index;
    double pen;
} SetGlyph;

typedef struct SetLine {
    SetGlyph glyphs[MAX_LINE_GLYPHS];
    int count;
    double width;
} SetLine;

static double glyph_unit(const stbtt_fontinfo *face) {
    return stbtt_ScaleForMappingEmToPixels(face, 1) / CAPS_AN_EM;
}

static void set_line(const Typefaces *typefaces, const char *from, const char *end, SetLine *line) {
    char text[MAX_LABEL_BYTES + 1];
    snprintf(text, sizeof text, "%.*s", (int)(end - from), from);
    uint32_t characters[MAX_LINE_GLYPHS];
    line->count = in_visual_order(text, true, characters);
    line->width = 0;
    for (int i = 0; i < line->count; i++) {
        SetGlyph *glyph = &line->glyphs[i];
        glyph->index = 0;
        for (int face = 0; face == 0 || (face < typefaces->count && glyph->index == 0); face++) {
            glyph->face = &typefaces->faces[face];
            glyph->index = stbtt_FindGlyphIndex(glyph->face, max_int((int)characters[i], ' '));
        }
        int advance,
            kerning = i > 0 && glyph[-1].face == glyph->face
                          ? stbtt_GetGlyphKernAdvance(glyph->face, glyph[-1].index, glyph->index)
                          : 0;
        stbtt_GetGlyphHMetrics(glyph->face, glyph->index, &advance, NULL);
        glyph->pen = line->width + kerning * glyph_unit(glyph->face);
        line->width = glyph->pen + advance * glyph_unit(glyph->face);
    }
}

typedef struct Paragraph {
    const char *starts[MAX_LABEL_LINES], *ends[MAX_LABEL_LINES];
    int count;
    double width, height; // with the margins
} Paragraph;

// Each line takes as many words as fit, and the last takes all that are left.
static Paragraph wrap(const Typefaces *typefaces, const char *text, double most_width) {
    Paragraph lines = {0};
    SetLine line;
    do {
        bool last = lines.count + 1 == MAX_LABEL_LINES;
        const char *end = text + strcspn(text, last ? "" : " \n");
        while (*end == ' ') {
            const char *further = end + 1 + strcspn(end + 1, " \n");
            set_line(typefaces, text, further, &line);
            if (line.width + 2 * MARGIN > most_width) {
                break;
            }
            end = further;
        }
        set_line(typefaces, text, end, &line);
        lines.width = max_real(lines.width, line.width + 2 * MARGIN);
        lines.starts[lines.count] = text;
        lines.ends[lines.count++] = end;
        text = end + (*end != '\0');
    } while (*text);
    lines.height = 1 + LINE_PITCH * (lines.count - 1) + 2 * MARGIN;
    return lines;
}

// The pen is in pixels, and `cap` is the pixels of a cap height.
static bool draw_glyph(TextLabel *label, const SetGlyph *glyph, double pen_x, int pen_y,
                       double cap) {
    float scale = (float)(glyph_unit(glyph->face) * cap), shift = (float)(pen_x - floor(pen_x));
    int left, top, right, bottom;
    stbtt_GetGlyphBitmapBoxSubpixel(glyph->face, glyph->index, scale, scale, shift, 0, &left, &top,
                                    &right, &bottom);
    int width = clamp_int(right - left, 0, label->columns);
    int height = clamp_int(bottom - top, 0, label->rows);
    uint8_t *image = calloc((size_t)width * (size_t)height + 1, 1);
    if (!image) {
        return false;
    }
    stbtt_MakeGlyphBitmapSubpixel(glyph->face, image, width, height, width, scale, scale, shift, 0,
                                  glyph->index);
    for (int i = 0; i < width * height; i++) {
        int x = (int)pen_x + left + i % width, y = pen_y + top + i / width;
        if (x >= 0 && y >= 0 && x < label->columns && y < label->rows) {
            uint8_t *ink = &label->ink.items[y * label->columns + x];
            *ink = (uint8_t)min_int(*ink + image[i], UINT8_MAX);
        }
    }
    free(image);
    return true;
}

// A box filter along rows, which it writes as columns.
static void blur_and_turn(const uint8_t *from, int columns, int rows, int reach, uint8_t *to) {
    for (int y = 0; y < rows; y++, from += columns) {
        int sum = 0;
        for (int x = -reach; x < columns; x++) {
            sum +=
                (x + reach < columns ? from[x + reach] : 0) - (x > reach ? from[x - reach - 1] : 0);
            if (x >= 0) {
                to[x * rows + y] = (uint8_t)(sum / (2 * reach + 1));
            }
        }
    }
}

static bool cast_shadow(TextLabel *label, int reach) {
    uint8_t *turned = calloc(label->ink.count, 1);
    for (int pass = 0; turned && pass < 2; pass++) {
        blur_and_turn(pass ? label->shadow.items : label->ink.items, label->columns, label->rows,
                      reach, turned);
        blur_and_turn(turned, label->rows, label->columns, reach, label->shadow.items);
    }
    bool cast = turned != NULL;
    free(turned);
    return cast;
}

bool label_set(TextLabel *label, const Typefaces *typefaces, const char *text, LabelStyle style) {
    double size = style.cap_height;
    Paragraph lines = wrap(typefaces, text, style.most_width / size);
    while (lines.width * size > style.most_width || lines.height * size > style.most_height) {
        size *= 0.9;
        lines = wrap(typefaces, text, style.most_width / size);
    }
    // There is no hinting, but capitals of whole pixels have sharp tops and feet.
    double cap = size < 1 ? size : floor(min_real(size, LARGEST_DRAWN_CAP));
    label->zoom = max_real(size / LARGEST_DRAWN_CAP, 1);
    label->columns = (int)ceil(lines.width * cap);
    label->rows = (int)ceil(lines.height * cap);
    label->width = (int)(label->columns * label->zoom);
    label->height = (int)(label->rows * label->zoom);
    size_t count = (size_t)label->columns * (size_t)label->rows;
    label->ink.count = label->shadow.count = 0;
    if (!array_reserve(&label->ink, count) || !array_reserve(&label->shadow, count)) {
        return false;
    }
    label->ink.count = label->shadow.count = count;
    memset(label->ink.items, 0, count);
    for (int i = 0; i < lines.count; i++) {
        SetLine line;
        set_line(typefaces, lines.starts[i], lines.ends[i], &line);
        double indent = style.centred ? (lines.width - line.width) / 2 : MARGIN;
        for (const SetGlyph *glyph = line.glyphs; glyph < line.glyphs + line.count; glyph++) {
            if (!draw_glyph(label, glyph, (indent + glyph->pen) * cap,
                            (int)lround((MARGIN + 1 + LINE_PITCH * i) * cap), cap)) {
                return false;
            }
        }
    }
    return cast_shadow(label, max_int((int)(BLUR * cap), 1));
}

void label_free(TextLabel *label) {
    array_free(&label->ink);
    array_free(&label->shadow);
}

static float filtered(const TextLabel *label, const uint8_t *image, double x, double y) {
    x = clamp_real(x, 0, label->columns - 1);
    y = clamp_real(y, 0, label->rows - 1);
    int column = (int)x, row = (int)y, right = column + 1 < label->columns;
    const uint8_t *upper = image + (size_t)row * (size_t)label->columns + column;
    const uint8_t *lower = row + 1 < label->rows ? upper + label->columns : upper;
    return (float)(lerp(lerp(upper[0], upper[right], x - column),
                        lerp(lower[0], lower[right], x - column), y - row) /
                   UINT8_MAX);
}

LabelPixel label_pixel(const TextLabel *label, int x, int y) {
    double across = (x + 0.5) / label->zoom - 0.5, down = (y + 0.5) / label->zoom - 0.5;
    float ink = filtered(label, label->ink.items, across, down);
    float shadow = filtered(label, label->shadow.items, across, down);
    // The ink's edge stays one pixel wide however far it is enlarged.
    return (LabelPixel){(float)clamp_real((ink - 0.5) * label->zoom + 0.5, 0, 1),
                        0.8F * (1 - expf(-5 * shadow))};
}
