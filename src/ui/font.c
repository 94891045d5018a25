#include "ui/font.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

// A point is two hexadecimal digits, x then y, on a grid with descenders at y = 1, the baseline at
// 4, small letters up to a and capitals up to d. A comma lifts the pen. As in TrueType, a starred
// point pulls a curve towards itself, and the curve passes midway between two such points.
static const char *const STROKES[GLYPH_COUNT - 1] = {
    "",
    "0d 07,04 04",                                       // !
    "0d 0a,2d 2a",                                       // "
    "3d 14,6d 44,1a 7a,07 67",                           // #
    "5b *4c *0c *09 *58 *55 *15 06,3e 33",               // $
    "0b *0d *3d *39 *09 0b,66 *68 *98 *94 *64 66,7d 24", // %
    "74 2a *1b *1d *5d *5a 29 *08 *04 *64 78",           // &
    "0d 0a",                                             // '
    "2e *0b *05 22",                                     // (
    "0e *2b *25 02",                                     // )
    "2d 28,0c 49,4c 09",                                 // *
    "08 68,3b 35",                                       // +
    "15 14 02",                                          // ,
    "07 37",                                             // -
    "04 05",                                             // .
    "4d 03",                                             // /
    "08 09 *0d *5d 59 58 *54 *04 08",                    // 0
    "1b 3d 34,14 54",                                    // 1
    "0c *1d *5d *5a 38 04 54",                           // 2
    "0c *1d *5d *59 29 *59 *54 *14 05",                  // 3
    "44 4d 07 06 56",                                    // 4
    "5d 1d 09 29 *59 *54 *14 05",                        // 5
    "4d 3d *0d 08 *04 *54 *59 39 *19 08",                // 6
    "0d 5d 24",                                          // 7
    "29 *09 *0d *5d *59 29 *09 *04 *54 *59 29",          // 8
    "14 24 *54 59 *5d *0d *08 28 *48 59",                // 9
    "04 05,09 0a",                                       // :
    "15 14 02,19 1a",                                    // ;
    "5b 08 55",                                          // <
    "09 59,06 56",                                       // =
    "0b 58 05",                                          // >
    "0c *1d *4d *4a *29 27,24 24",                       // ?
    "6a *2b *25 *66 6a *65 *95 *9d *0d *02 62",          // @
    "04 3d 64,17 57",                                    // A
    "04 0d 2d *5d *59 29 09 39 *69 *64 34 04",           // B
    "6c *5d 4d *0d *04 44 *54 65",                       // C
    "04 0d 2d *6d 69 68 *64 24 04",                      // D
    "5d 0d 04 54,09 49",                                 // E
    "5d 0d 04,09 49",                                    // F
    "6c *5d 4d *0d *04 44 *64 75 78 48",                 // G
    "0d 04,6d 64,09 69",                                 // H
    "0d 2d,1d 14,04 24",                                 // I
    "3d 36 *34 14 04",                                   // J
    "0d 04,5d 08,29 64",                                 // K
    "0d 04 54",                                          // L
    "04 0d 45 8d 84",                                    // M
    "04 0d 64 6d",                                       // N
    "08 *0d *7d *74 *04 08",                             // O
    "04 0d 2d *5d *58 28 08",                            // P
    "08 *0d *7d *74 *04 08,45 72",                       // Q
    "04 0d 2d *5d *58 28 08,38 64",                      // R
    "5c *4d *0d *0a *58 *54 *14 05",                     // S
    "0d 6d,3d 34",                                       // T
    "0d 07 *04 *64 67 6d",                               // U
    "0d 34 6d",                                          // V
    "0d 24 5c 84 ad",                                    // W
    "0d 64,6d 04",                                       // X
    "0d 38 6d,38 34",                                    // Y
    "0d 6d 04 64",                                       // Z
    "2e 0e 02 22",                                       // [
    "0d 43",                                             // backslash
    "0e 2e 22 02",                                       // ]
    "09 2d 49",                                          // ^
    "02 62",                                             // _
    "0e 2c",                                             // `
    "1a 3a *5a 58 54,57 27 *07 *04 24 *44 56",           // a
    "0d 04,08 *1a *5a *54 *14 06",                       // b
    "4a 3a *0a *04 34 44",                               // c
    "5d 54,58 *4a *0a *04 *44 56",                       // d
    "07 57 *5a *0a *04 34 44",                           // e
    "14 1b *1d 3d,0a 3a",                                // f
    "5a 54 *51 21 11,58 *4a *0a *04 *44 56",             // g
    "0d 04,08 *1a 3a *5a 58 54",                         // h
    "0a 04,0d 0c",                                       // i
    "1a 13 *11 01,1d 1c",                                // j
    "0d 04,4a 07,17 44",                                 // k
    "0d 05 *04 14",                                      // l
    "0a 04,08 *1a *4a 48 44,48 *5a *8a 88 84",           // m
    "0a 04,08 *1a 3a *5a 58 54",                         // n
    "07 *0a *5a *54 *04 07",                             // o
    "0a 01,08 *1a *5a *54 *14 06",                       // p
    "5a 51,58 *4a *0a *04 *44 56",                       // q
    "0a 04,08 *1a 3a",                                   // r
    "4a 2a *0a *08 *46 *44 24 04",                       // s
    "1c 16 *14 34,0a 3a",                                // t
    "0a 06 *04 24 *44 56,5a 54",                         // u
    "0a 24 4a",                                          // v
    "0a 24 4a 64 8a",                                    // w
    "0a 44,4a 04",                                       // x
    "0a 24,4a 24 *11 01",                                // y
    "0a 4a 04 44",                                       // z
    "3e *1e 1c 1a *18 08 *18 16 14 *12 32",              // {
    "0e 01",                                             // |
    "0e *2e 2c 2a *28 38 *28 26 24 *22 02",              // }
    "07 *1a *46 59",                                     // ~
};

enum { GRID_WIDTH = 10, GRID_TOP = 14, GRID_CAP = 13, CURVE_STEPS = 6 };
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

static int scaled(const Font *font, int units) {
    return (int)lround(units * font->scale);
}

static int hex_digit(char digit) {
    return digit >= 'a' ? digit - 'a' + 10 : digit - '0';
}

// Points snap to whole pixels, which keeps upright and level strokes sharp at every scale.
static Point read_point(const Font *font, const char *text) {
    double offset = scaled(font, 1) % 2 == 0 ? 0.5 : 0;
    return (Point){font->margin + offset + scaled(font, hex_digit(text[0])),
                   font->margin + offset + scaled(font, GRID_TOP - hex_digit(text[1]))};
}

// Returns the glyph's width on the grid.
static int draw_glyph(Pen *pen, const char *strokes) {
    int width = 0;
    bool lifted = true, pulled = false;
    Point pull = {0};
    for (const char *text = strokes; *text; text += text[2] ? 3 : 2) {
        bool pulls = *text == '*';
        text += pulls;
        Point point = read_point(pen->font, text);
        width = max_int(width, hex_digit(text[0]));
        if (lifted) {
            pen->at = point;
        } else if (pulled) {
            curve_to(pen, pull, pulls ? between(pull, point, 0.5) : point);
        } else if (!pulls) {
            line_to(pen, point);
        }
        pull = point;
        pulled = pulls;
        lifted = text[2] == ',';
    }
    return width;
}

bool font_build(Font *font, double scale) {
    font->scale = scale;
    font->margin = scaled(font, 1) + 1;
    font->cap_top = font->margin + scaled(font, GRID_TOP - GRID_CAP);
    font->cell_width = scaled(font, GRID_WIDTH) + 2 * font->margin + 1;
    font->cell_height = scaled(font, GRID_TOP) + 2 * font->margin;
    font->width = FONT_COLUMNS * font->cell_width;
    font->height = GLYPH_COUNT / FONT_COLUMNS * font->cell_height;
    size_t size = (size_t)font->width * (size_t)font->height;
    if (!array_reserve(&font->coverage, size)) {
        font->scale = 0;
        return false;
    }
    memset(font->coverage.items, 0, size);
    for (int glyph = 0; glyph < GLYPH_COUNT; glyph++) {
        int corner = glyph / FONT_COLUMNS * font->cell_height * font->width +
                     glyph % FONT_COLUMNS * font->cell_width;
        Pen pen = {.font = font, .cell = font->coverage.items + corner};
        if (glyph < GLYPH_COUNT - 1) {
            int width = draw_glyph(&pen, STROKES[glyph]);
            font->advances[glyph] = scaled(font, glyph == 0 ? 4 : width + 3);
            continue;
        }
        for (int y = 0; y < font->cell_height; y++) {
            memset(&pen.cell[y * font->width], 255, (size_t)font->cell_width);
        }
    }
    return true;
}

void font_free(Font *font) {
    array_free(&font->coverage);
}
