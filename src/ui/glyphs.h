// The shapes of the overlay's typeface: ASCII, accented Latin, Cyrillic and some signs.
//
// A point is two hexadecimal digits, x then y, on a grid with descenders at y = 1, the baseline at
// 4, small letters up to a and capitals up to d. A comma lifts the pen. As in TrueType, a starred
// point pulls a curve towards itself, and the curve passes midway between two such points.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { GRID_BASELINE = 4, GRID_SMALL = 10, GRID_CAP = 13, GRID_TOP = 17, GRID_WIDTH = 11 };

typedef struct Glyph {
    const char *strokes;
    const char *mark; // an accent, as it lies over a small letter 4 wide; may be NULL
    uint32_t code;
    bool small_capital; // the strokes are a capital's, to be drawn as tall as a small letter
    bool mark_raised;   // to clear a capital or an ascender
} Glyph;

enum { MAX_GLYPHS = 384 };

// In the order of their codes, from the space on. Returns how many.
int glyphs_list(Glyph glyphs[MAX_GLYPHS]);
