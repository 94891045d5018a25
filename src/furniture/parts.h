// Furniture as tables of simple solids, for models.c.
#pragma once

#include "furniture/catalogue.h"

// Each fills its box.
typedef enum PartShape {
    SHAPE_END, // of a list
    SHAPE_BOX,
    SHAPE_SOFT, // a box with chamfered edges
    SHAPE_ROD,  // these four are turned about the vertical
    SHAPE_CONE,
    SHAPE_BOWL,
    SHAPE_BALL,
    SHAPE_BOOKS, // these two are rows of many colours
    SHAPE_GOODS,
    SHAPE_FRONDS,
    SHAPE_ARCH,   // the box, less a pointed opening
    SHAPE_LANCET, // such an opening, glazed in many colours
} PartShape;

typedef enum Stuff {
    STUFF_OAK,
    STUFF_WALNUT,
    STUFF_WHITE,
    STUFF_LINEN,
    STUFF_GREY,
    STUFF_BLACK,
    STUFF_STEEL,
    STUFF_BRASS,
    STUFF_CHINA,
    STUFF_WATER,
    STUFF_STONE,
    STUFF_CARD,
    STUFF_LEAF,
    STUFF_TINTED, // these two take each piece's own colour
    STUFF_SHADED,
    STUFF_RED, // those of books and goods, in a row
    STUFF_OCHRE,
    STUFF_BLUE,
    STUFF_GREEN,
    STUFF_LAMPLIGHT, // the rest glow
    STUFF_TUBE,
    STUFF_SCREEN,
    STUFF_RUBY, // those of stained glass, in a row
    STUFF_AMBER,
    STUFF_COBALT,
    STUFF_EMERALD,
    STUFF_COUNT
} Stuff;

typedef enum Copies { COPIES_ONE = 1, COPIES_TWO = 2, COPIES_FOUR = 4 } Copies; // mirrored in x, z

// Centimetres. x counts from the middle, y from the bottom and z from the back.
typedef struct FurniturePart {
    uint8_t copies, shape, stuff;
    int16_t x[2], y[2], z[2];
} FurniturePart;

#define PART(copies, shape, stuff, x0, x1, y0, y1, z0, z1)                                         \
    {                                                                                              \
        copies, SHAPE_##shape, STUFF_##stuff, {x0, x1}, {y0, y1}, {                                \
            z0, z1                                                                                 \
        }                                                                                          \
    }
#define ONE(...) PART(COPIES_ONE, __VA_ARGS__)
#define TWO(...) PART(COPIES_TWO, __VA_ARGS__)
#define FOUR(...) PART(COPIES_FOUR, __VA_ARGS__)
#define PARTS(...) ((const FurniturePart[]){__VA_ARGS__, {0}})

extern const FurniturePart *const FURNITURE_PARTS[FURNITURE_KINDS];
