// Facade styles and building colours: the tables that the mesher and the shaders both read.
#pragma once

#include "kit/material.h"

#include <stdint.h>

// An opening centred in its segment, in centimetres. It stays more than WALL_CM from the segment's
// edges, to clear the walls and slabs that meet it there.
typedef struct Opening {
    int width, height;
} Opening;

// What a pitched roof is laid with.
typedef struct Covering {
    Material material;
    int colour; // index into COLOURS
} Covering;

enum { STYLE_COVERINGS = 3 };

// What a style's buildings have from close by, where the city has trim at all.
enum {
    TRIM_FRAMES = 1 << 0,
    TRIM_SILLS = 1 << 1,
    TRIM_HOODS = 1 << 2,
    TRIM_SHUTTERS = 1 << 3,
    TRIM_CORNICE = 1 << 4, // and a string course over the ground floor
    TRIM_BALCONIES = 1 << 5,
    TRIM_AWNINGS = 1 << 6, // and shop signs
    TRIM_BANDS = 1 << 7,
    TRIM_FINS = 1 << 8,
    TRIM_METAL = 1 << 9, // all of it is, and not painted render
    TRIM_CHIMNEYS = 1 << 10,
    TRIM_TANKS = 1 << 11,
};

typedef struct Style {
    const char *name;
    Material wall, ground_wall;
    Opening window, ground_window; // on the outer face
    int splay;   // how far each edge of the opening moves inwards by the time it meets the glass
    int parapet; // no higher than an upper sill, so that a box's window rows need no upper bound
    const Covering *coverings; // of which the building's colour picks one
    unsigned trim;
} Style;

typedef struct Colour {
    const char *name;
    uint8_t rgb[3]; // sRGB
} Colour;

// Digests hold these numbers, so a new name goes last.
enum {
    STYLE_BRICK,
    STYLE_CONCRETE,
    STYLE_PLASTER,
    STYLE_STONE,
    STYLE_GLASS,
    STYLE_TILE,
    STYLE_WAREHOUSE,
    STYLE_BRUTALIST,
    STYLE_SHOPS,
    STYLE_MARKET,
    STYLE_TOWNHOUSE,
    STYLE_STUCCO,
    STYLE_SIDING,
    STYLE_COTTAGE,
    STYLE_VILLA,
    STYLE_BOARDS,
    STYLE_TIMBER,
    STYLE_SHED,
    STYLE_WORKS,
    STYLE_CURTAIN,
    STYLE_RIBBON,
    STYLE_DECO,
    STYLE_CHURCH,
    STYLE_COUNT,
    GRID_STYLE_COUNT = STYLE_SHOPS, // those of the grid city
};

enum {
    COLOUR_WHITE,
    COLOUR_IVORY,
    COLOUR_CREAM,
    COLOUR_SAND,
    COLOUR_OCHRE,
    COLOUR_PEACH,
    COLOUR_ROSE,
    COLOUR_TERRACOTTA,
    COLOUR_UMBER,
    COLOUR_SAGE,
    COLOUR_TEAL,
    COLOUR_SKY,
    COLOUR_STEEL,
    COLOUR_SILVER,
    COLOUR_GREY,
    COLOUR_SLATE,
    COLOUR_LEMON,
    COLOUR_SALMON,
    COLOUR_MINT,
    COLOUR_MUSTARD,
    COLOUR_OLIVE,
    COLOUR_FOREST,
    COLOUR_NAVY,
    COLOUR_RED,
    COLOUR_CLAY,
    COLOUR_RUSSET,
    COLOUR_BROWN,
    COLOUR_BRONZE,
    COLOUR_COPPER,
    COLOUR_GRAPHITE,
    COLOUR_CHARCOAL,
    COLOUR_COUNT,
    COLOUR_HIGHLIGHT = COLOUR_COUNT, // of the user's changes; no building can be given it
};

extern const Style STYLES[STYLE_COUNT];
extern const Colour COLOURS[COLOUR_HIGHLIGHT + 1];

// Where windows are, for the plan, the mesher, the shaders' tables and exported images alike.
static inline bool rhythm_has_window(unsigned rhythm, int cell) {
    return rhythm >> (cell & 7) & 1;
}

// The same rhythm, for cells that count from `first`.
static inline uint8_t rhythm_from(unsigned rhythm, int first) {
    return (uint8_t)(rhythm * 0x101U >> (first & 7));
}

static inline Opening style_opening(const Style *style, bool ground_floor) {
    return ground_floor ? style->ground_window : style->window;
}

// The glass, which a splay makes smaller than the opening.
static inline Opening style_pane(const Style *style, bool ground_floor) {
    Opening opening = style_opening(style, ground_floor);
    return (Opening){opening.width - 2 * style->splay, opening.height - 2 * style->splay};
}

static inline Covering style_covering(const Style *style, int colour) {
    return style->coverings[colour % STYLE_COVERINGS];
}

void style_names(const char *names[STYLE_COUNT]);
void colour_names(const char *names[COLOUR_COUNT]);
