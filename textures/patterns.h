// Noise and masonry patterns that tile. Integers only, so every machine paints the same pixels.
#pragma once

#include "base/array.h"
#include "base/hash.h"
#include "base/numbers.h"
#include "kit/texture_set.h"

// A swatch, lightened or darkened. An image has few of each, so it fits a palette.
typedef struct Texel {
    uint32_t swatch; // 0xRRGGBB in sRGB
    int shade;       // thousandths: 0 leaves the swatch as it is
} Texel;

// x runs right and y down, from 0 up to TEXTURE_SIZE.
typedef Texel Painter(int x, int y);

// Smooth noise from -strength to strength, in features of a width and height that divide the image.
// Features much above 32 pixels would show the image's repeat from the air.
int streaks(int x, int y, int width, int height, int strength);

static inline int noise(int x, int y, int size, int strength) {
    return streaks(x, y, size, size, strength);
}

// Octaves of noise from `size` down to single pixels.
int mottle(int x, int y, int size, int strength);

// True on about one in `rarity` squares of a size.
bool speck(int x, int y, int size, int rarity);

// The brick, slab or plank under a pixel.
typedef struct Unit {
    uint64_t random;
    int left, top, right, bottom; // pixels to its edges
} Unit;

// Each row is shifted along from the one above by `stagger` pixels.
Unit bond(int x, int y, int columns, int rows, int stagger);

// Joints lie along each unit's left and top.
static inline bool in_joint(Unit unit, int width) {
    return unit.left < width || unit.top < width;
}

// A shade that catches the light on a unit's upper edges and darkens its lower ones.
int bevel(Unit unit, int joint, int strength);

// The topmost of many overlapping ovals, one for each square of a size: pebbles or leaves.
typedef struct Blob {
    uint64_t random;
    int height; // in the pile, from 0 to 255; -1 in a gap
    int rim;    // 0 at its centre, 255 at its edge
} Blob;

Blob scatter(int x, int y, int size);

// A swatch of an array, chosen by random bits.
#define one_of(swatches, random) ((swatches)[pick((random), 0, (int)COUNT_OF(swatches) - 1)])
