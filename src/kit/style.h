// Facade styles and building colours: the tables that the mesher and the shaders both read.
#pragma once

#include "kit/material.h"

#include <stdint.h>

// An opening centred in its segment, in centimetres. It stays more than WALL_CM from the segment's
// edges, to clear the walls and slabs that meet it there.
typedef struct Opening {
    int width, height;
} Opening;

typedef struct Style {
    const char *name;
    Material wall, ground_wall;
    Opening window, ground_window; // on the outer face
    int splay;   // how far each edge of the opening moves inwards by the time it meets the glass
    int parapet; // no higher than an upper sill, so that a box's window rows need no upper bound
} Style;

typedef struct Colour {
    const char *name;
    uint8_t rgb[3]; // sRGB
} Colour;

enum { STYLE_COUNT = 8, COLOUR_COUNT = 16 };

extern const Style STYLES[STYLE_COUNT];
extern const Colour COLOURS[COLOUR_COUNT];

void style_names(const char *names[STYLE_COUNT]);
void colour_names(const char *names[COLOUR_COUNT]);
