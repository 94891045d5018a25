#include "ui/font.h"

#include "base/numbers.h"
#include "base/utf8.h"

#include <math.h>
#include <string.h>

enum { CURVE_STEPS = 6, MARK_WIDTH = 4, SPACE_WIDTH = 4, LETTER_GAP = 3 };
static const double PEN_WIDTH = 1.2;

typedef struct Point {
    double x, y;
} Point;

typedef struct Pen {
    Font *font;
    uint8_t *cell;
    Point at;
} Pen;

static Point between(Point a, Point b, double share) {
    return (Point){lerp(a.x, b.x, share), lerp(a.y, b.y, share)};
}

static void line_to(Pen *pen, Point to) {
    const Font *font = pen->font;
    Point from = pen->at;
    double dx = to.x - from.x, dy = to.y - from.y, length2 = max_real(dx * dx + dy * dy, 1e-9);
    double reach = PEN_WIDTH * font->scale / 2 + 0.5;
    int left = max_int((int)(min_real(from.x, to.x) - reach), 0);
    int top = max_int((int)(min_real(from.y, to.y) - reach), 0);
    for (int y = top; y < font->cell_height && y <= max_real(from.y, to.y) + reach; y++) {
        for (int x = left; x < font->cell_width && x <= max_real(from.x, to.x) + reach; x++) {
            double along = ((x - from.x) * dx + (y - from.y) * dy) / length2;
            Point nearest = between(from, to, clamp_real(along, 0, 1));
            double cover = clamp_real(reach - hypot(x - nearest.x, y - nearest.y), 0, 1);
            uint8_t *pixel = &pen->cell[y * font->width + x];
            *pixel = (uint8_t)max_real(*pixel, 255 * cover);
        }
    }
    pen->at = to;
}

static void curve_to(Pen *pen, Point pull, Point to) {
    Point from = pen->at;
    for (int step = 1; step <= CURVE_STEPS; step++) {
        double share = (double)step / CURVE_STEPS;
        line_to(pen, between(between(from, pull, share), between(pull, to, share), share));
    }
}

static int scaled(const Font *font, double units) {
    return (int)lround(units * font->scale);
}

static int hex_digit(char digit) {
    return digit >= 'a' ? digit - 'a' + 10 : digit - '0';
}

// Where strokes go on the grid.
typedef struct Setting {
    int right, up;
    bool small_capital;
} Setting;

static Point grid_point(const char *text, Setting setting) {
    Point point = {hex_digit(text[0]), hex_digit(text[1])};
    if (setting.small_capital) {
        double shrink = (double)(GRID_SMALL - GRID_BASELINE) / (GRID_CAP - GRID_BASELINE);
        point.x = round(point.x * 0.8);
        point.y = min_real(point.y, round(lerp(GRID_BASELINE, point.y, shrink)));
    }
    return (Point){point.x + setting.right, point.y + setting.up};
}

// Points snap to whole pixels, which keeps upright and level strokes sharp at every scale.
static Point to_pixels(const Font *font, Point point) {
    double offset = scaled(font, 1) % 2 == 0 ? 0.5 : 0;
    return (Point){font->margin + offset + scaled(font, point.x),
                   font->cap_top + offset + scaled(font, GRID_CAP - point.y)};
}

static const char *next_point(const char *text) {
    text += *text == '*';
    return text + (text[2] ? 3 : 2);
}

static int strokes_width(const char *strokes, Setting setting) {
    int width = 0;
    for (const char *text = strokes; *text; text = next_point(text)) {
        width = max_int(width, (int)grid_point(text + (*text == '*'), setting).x);
    }
    return width;
}

static void draw_strokes(Pen *pen, const char *strokes, Setting setting) {
    bool pulled = false;
    Point pull = {0};
    for (const char *text = strokes; *text; text = next_point(text)) {
        bool pulls = *text == '*';
        Point point = to_pixels(pen->font, grid_point(text + pulls, setting));
        if (text == strokes || text[-1] == ',') {
            pen->at = point;
        } else if (pulled) {
            curve_to(pen, pull, pulls ? between(pull, point, 0.5) : point);
        } else if (!pulls) {
            line_to(pen, point);
        }
        pull = point;
        pulled = pulls;
    }
}

// Returns its width on the grid. The narrower of a letter and its mark is centred on the other.
static int draw_glyph(Pen *pen, const Glyph *glyph) {
    Setting setting = {.small_capital = glyph->small_capital};
    int letter = strokes_width(glyph->strokes, setting);
    int width = glyph->mark ? max_int(letter, MARK_WIDTH) : letter;
    setting.right = (width - letter) / 2;
    draw_strokes(pen, glyph->strokes, setting);
    if (glyph->mark) {
        int up = glyph->mark_raised ? GRID_CAP - GRID_SMALL : 0;
        draw_strokes(pen, glyph->mark, (Setting){.right = (width - MARK_WIDTH + 1) / 2, .up = up});
    }
    return width;
}

static uint8_t *cell_of(const Font *font, int glyph) {
    return font->coverage.items + glyph / FONT_COLUMNS * font->cell_height * font->width +
           glyph % FONT_COLUMNS * font->cell_width;
}

bool font_build(Font *font, double scale) {
    Glyph glyphs[MAX_GLYPHS];
    font->count = glyphs_list(glyphs);
    font->scale = scale;
    font->margin = scaled(font, 1) + 1;
    font->cap_top = font->margin + scaled(font, GRID_TOP - GRID_CAP);
    font->cell_width = scaled(font, GRID_WIDTH) + 2 * font->margin + 1;
    font->cell_height = scaled(font, GRID_TOP) + 2 * font->margin;
    font->width = FONT_COLUMNS * font->cell_width;
    font->height = (font_solid_glyph(font) / FONT_COLUMNS + 1) * font->cell_height;
    size_t size = (size_t)font->width * (size_t)font->height;
    if (!array_reserve(&font->coverage, size)) {
        font->scale = 0;
        return false;
    }
    memset(font->coverage.items, 0, size);
    for (int i = 0; i < font->count; i++) {
        int width = draw_glyph(&(Pen){.font = font, .cell = cell_of(font, i)}, &glyphs[i]);
        font->codes[i] = glyphs[i].code;
        font->advances[i] = scaled(font, *glyphs[i].strokes ? width + LETTER_GAP : SPACE_WIDTH);
    }
    for (int y = 0; y < font->cell_height; y++) {
        memset(cell_of(font, font_solid_glyph(font)) + y * font->width, 255,
               (size_t)font->cell_width);
    }
    return true;
}

static int compare_codes(const void *a, const void *b) {
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

// macOS writes an accent in a file's name as a character of its own, after the letter.
static bool is_combining_mark(const char *text) {
    uint32_t code = *text ? utf8_next(&text) : 0;
    return code >= 0x300 && code < 0x370;
}

int font_next_glyph(const Font *font, const char **text) {
    uint32_t code = utf8_next(text);
    while (is_combining_mark(*text)) {
        utf8_next(text);
    }
    const uint32_t *found =
        bsearch(&code, font->codes, (size_t)font->count, sizeof code, compare_codes);
    return found ? (int)(found - font->codes) : '?' - ' ';
}

void font_free(Font *font) {
    array_free(&font->coverage);
}
