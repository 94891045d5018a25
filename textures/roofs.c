// Pitched roofs, with the ridge at the top. They are pale, and take their colour from a tint.
#include "painters.h"

// Rows of curved tiles, each of which shades the head of the row below.
Texel paint_pantile(int x, int y) {
    static const uint32_t FIRINGS[] = {0xE8E0D8, 0xDED2C6, 0xE8E0D8, 0xD2CCC8};
    static const int WAVE[] = {-270, -90, 15, 60, 60, 15, -45, -135};
    int phase = x * 12 % TEXTURE_SIZE * 8 / TEXTURE_SIZE;
    Unit tile = bond(x, (y + TEXTURE_SIZE + WAVE[phase] / 45 - 1) % TEXTURE_SIZE, 12, 9, 0);
    int lap = tile.top < 4 ? -390 : tile.top < 9 ? -135 : tile.bottom < 2 ? 45 : 0;
    int shade = WAVE[phase] + lap + pick(tile.random >> 21, -50, 20) + noise(x, y, 4, 25);
    return (Texel){one_of(FIRINGS, tile.random), shade / 30 * 30};
}

Texel paint_slate(int x, int y) {
    static const uint32_t BEDS[] = {0xD8DADE, 0xD0D2D8, 0xDCDCDC, 0xCCCED0};
    Unit slate = bond(x, y, 8, 14, 32);
    int lap = slate.top < 3 ? -360 : slate.left < 2 ? -270 : slate.bottom < 2 ? 60 : 0;
    int cleft = streaks(x + pick(slate.random >> 21, 0, 511), y, 8, 16, 30);
    return (Texel){one_of(BEDS, slate.random), lap + cleft + pick(slate.random >> 42, -45, 30)};
}

// Metal in strips that run down the slope, joined by standing seams.
Texel paint_zinc(int x, int y) {
    Unit strip = bond(x, y, 5, 1, 0);
    int seam = strip.left < 3 ? 90 : strip.left < 8 ? -300 : strip.right < 2 ? -90 : 0;
    return (Texel){0xD6D8DA, seam + streaks(x, y, 8, 128, 18) + pick(strip.random, -12, 12)};
}
