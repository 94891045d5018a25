#include "ui/glyphs.h"

#include "base/array.h"
#include "base/utf8.h"

#include <assert.h>
#include <string.h>

static const char *const ASCII[] = {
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

// Of two characters, the second is the small letter, shaped like the capital.
static const struct {
    const char *characters, *strokes;
} OTHERS[] = {
    {"©", "08 *0d *ad *a3 *03 08,7a *3b *35 76"},
    {"°", "0b *0d *3d *3a *0a 0b"},
    {"§", "4d *0d *0a *58 36,02 *42 *45 *07 29"},
    {"²", "0c *3e *3b 09 39"},
    {"µ", "0a 01,06 *04 24 *44 56,5a 54"},
    {"´", "0c 2e"},
    {"¨", "0d 0d,3d 3d"},
    {"·", "08 09"},
    {"«", "2a 07 25,5a 37 55"},
    {"»", "0a 27 05,3a 57 35"},
    {"¡", "0a 0a,07 01"},
    {"¿", "2a 2a,27 *25 *04 *01 *31 42"},
    {"×", "0a 46,4a 06"},
    {"–", "07 57"},
    {"—", "07 97"},
    {"‘", "1d 0a"},
    {"’", "1d 1c 0a"},
    {"“", "1d 0a,4d 3a"},
    {"”", "1d 1c 0a,4d 4c 3a"},
    {"№", "04 0d 54 5d,79 *7b *ab *a7 *77 79,75 a5"},
    {"ß", "04 0b *0d *4d *49 29 *59 *54 24"},
    {"ı", "0a 04"},
    {"Æ", "04 4d 9d,5d 54 94,59 89,17 57"},
    {"æ", "1a *4a 48 46 *44 *04 *07 37 87 *8a *4a 48,46 *44 84"},
    {"Œ", "9d 4d *0d *04 44 94,5d 54,59 89"},
    {"œ", "07 *0a *4a *44 *04 07,47 87 *8a *4a 47 *44 84"},
    {"Ø", "08 *0d *7d *74 *04 08,7d 04"},
    {"ø", "07 *0a *5a *54 *04 07,5b 03"},
    {"Ł", "1d 14 64,08 4a"},
    {"ł", "1d 14,08 3a"},
    {"Ð", "14 1d 3d *7d 79 78 *74 34 14,09 39"},
    {"ð", "57 *5a *0a *04 *54 57 *5b 1d,2b 5d"},
    {"Đ", "14 1d 3d *7d 79 78 *74 34 14,09 39"},
    {"đ", "5d 54,58 *4a *0a *04 *44 56,3c 6c"},
    {"Þ", "0d 04,0b 2b *5b *56 26 06"},
    {"þ", "0d 01,08 *1a *5a *54 *14 06"},
    {"Б", "5d 0d 04 34 *64 *69 39 09"},
    {"б", "5d *0d 08 *04 *54 *5a *1a 08"},
    {"Гг", "5d 0d 04"},
    {"Дд", "02 04 74 72,14 *27 2d 6d 64"},
    {"Жж", "4d 44,0d 49 04,8d 49 84"},
    {"Зз", "0c *1d *5d *59 29 *59 *54 *14 05"},
    {"Ии", "0d 04 6d 64"},
    {"Лл", "04 *24 2d 6d 64"},
    {"Пп", "04 0d 6d 64"},
    {"У", "0d 37,6d 36 *24 14"},
    {"Ф", "4d 44,4c *0c *06 46 *86 *8c 4c"},
    {"ф", "4d 41,4a *0a *04 44 *84 *8a 4a"},
    {"Цц", "0d 04 74 72,6d 64"},
    {"Чч", "0d 0a *08 58,5d 54"},
    {"Шш", "0d 04 84 8d,4d 44"},
    {"Щщ", "0d 04 94 92,4d 44,8d 84"},
    {"Ъъ", "0d 2d 24 44 *74 *79 49 29"},
    {"Ыы", "0d 04 24 *54 *59 29 09,7d 74"},
    {"Ьь", "0d 04 24 *54 *59 29 09"},
    {"Ээ", "0c *1d 2d *6d *64 24 *14 05,29 69"},
    {"Юю", "0d 04,09 39,38 *3d *9d *94 *34 38"},
    {"Яя", "64 6d 4d *1d *18 48 68,38 04"},
    {"Єє", "6c *5d 4d *0d *04 44 *54 65,09 49"},
};

// Each character is drawn as the one at the same place in `bases`, with the mark if there is one.
// The bases are listed before it.
static const struct {
    const char *characters, *bases, *mark;
} DERIVED[] = {
    {"АВЕІКМНОРСТХаеіорсух\u00A0", "ABEIKMHOPCTXaeiopcyx ", NULL},
    {"ÀÈÌÒÙàèìòù", "AEIOUaeıou", "1e 3c"},
    {"ÁĆÉÍĹŃÓŔŚÚÝŹáćéíĺńóŕśúýź", "ACEILNORSUYZaceılnorsuyz", "1c 3e"},
    {"ÂÊÎÔÛŴŶâêîôûŵŷ", "AEIOUWYaeıouwy", "0c 2e 4c"},
    {"ČĎĚĽŇŘŠŤŽčďěľňřšťž", "CDELNRSTZcdelnrstz", "0e 2c 4e"},
    {"ĂĞŬЙăğŭй", "AGUИaguи", "0e *0c *4c 4e"},
    {"ÃÑÕãñõ", "ANOano", "0c *1f *3b 4e"},
    {"ÄËÏÖÜŸЁЇäëïöüÿёї", "AEIOUYEIaeıouyeı", "0c 0d,4c 4d"},
    {"ÅŮåů", "AUau", "1d 2e 3d 2c 1d"},
    {"ĀĒĪŌŪāēīōū", "AEIOUaeıou", "0c 4c"},
    {"ĊĖĠİŻċėġż", "CEGIZcegz", "2c 2d"},
    {"ŐŰőű", "OUou", "0c 1e,3c 4e"},
    {"ÇĢĶĻŅŞŢȘȚçķļņşţșț", "CGKLNSTSTcklnstst", "23 32 11"},
    {"ĄĘĮŲąęįų", "AEIUaeiu", "44 *21 41"},
};

// Small letters shaped like these capitals.
static const char SMALL_CAPITALS[] = "вкмнт", THEIR_CAPITALS[] = "BKMHT";

typedef struct GlyphList {
    Glyph *items;
    int count;
} GlyphList;

static void add(GlyphList *list, Glyph glyph) {
    assert(list->count < MAX_GLYPHS);
    list->items[list->count++] = glyph;
}

static Glyph listed(const GlyphList *list, uint32_t code) {
    int i = 0;
    while (i + 1 < list->count && list->items[i].code != code) {
        i++;
    }
    assert(list->items[i].code == code);
    return list->items[i];
}

static bool is_tall(const Glyph *glyph) {
    return !glyph->small_capital && strpbrk(glyph->strokes, "cd");
}

static void derive(GlyphList *list, const char *characters, const char *bases, const char *mark) {
    while (*characters) {
        Glyph glyph = listed(list, utf8_next(&bases));
        glyph.code = utf8_next(&characters);
        glyph.mark = mark;
        glyph.mark_raised = mark && strpbrk(mark, "cd") && is_tall(&glyph);
        add(list, glyph);
    }
    assert(!*bases);
}

static int by_code(const void *a, const void *b) {
    return (int)((const Glyph *)a)->code - (int)((const Glyph *)b)->code;
}

int glyphs_list(Glyph glyphs[MAX_GLYPHS]) {
    GlyphList list = {glyphs, 0};
    for (uint32_t i = 0; i < COUNT_OF(ASCII); i++) {
        add(&list, (Glyph){.code = ' ' + i, .strokes = ASCII[i]});
    }
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
        for (const char *at = OTHERS[i].characters; *at;) {
            bool second = at != OTHERS[i].characters;
            add(&list, (Glyph){OTHERS[i].strokes, .code = utf8_next(&at), .small_capital = second});
        }
    }
    int first_small = list.count;
    derive(&list, SMALL_CAPITALS, THEIR_CAPITALS, NULL);
    for (int i = first_small; i < list.count; i++) {
        glyphs[i].small_capital = true;
    }
    for (size_t i = 0; i < COUNT_OF(DERIVED); i++) {
        derive(&list, DERIVED[i].characters, DERIVED[i].bases, DERIVED[i].mark);
    }
    qsort(glyphs, (size_t)list.count, sizeof *glyphs, by_code);
    return list.count;
}
