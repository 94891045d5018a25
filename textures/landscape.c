// Water, gardens, farmland and tracks.
#include "painters.h"

Texel paint_water(int x, int y) {
    int ripple = streaks(x + noise(x, y, 32, 12), y + noise(x, y, 64, 6), 64, 16, 50);
    return (Texel){0x365664, ripple + streaks(x, y, 16, 4, 24)};
}

Texel paint_hedge(int x, int y) {
    static const uint32_t GREENS[] = {0x48683C, 0x406038, 0x547440};
    Blob leaf = scatter(x, y, 4);
    int shade = leaf.height < 0 ? -480 : (leaf.height - 170) * 2;
    return (Texel){one_of(GREENS, leaf.random), (shade + noise(x, y, 32, 110)) / 75 * 75};
}

// Ripe grain in drills. A tint makes it another crop, or bare earth.
Texel paint_field(int x, int y) {
    int drill = abs(y % 64 - 32) * 4 - 70;
    return (Texel){0xB4A468, (drill + noise(x, y, 4, 70) + streaks(x, y, 32, 8, 40)) / 30 * 30};
}

Texel paint_ballast(int x, int y) {
    static const uint32_t STONES[] = {0x847C74, 0x746C66, 0x8E8882, 0x7C6C5E};
    Blob stone = scatter(x, y, 8);
    return (Texel){one_of(STONES, stone.random), stone.height < 0 ? -450 : -stone.rim / 80 * 90};
}

Texel paint_gravel(int x, int y) {
    return (Texel){0xB8AC94, (noise(x, y, 2, 90) + noise(x, y, 16, 25)) / 30 * 30};
}

// Worn road paint.
Texel paint_marking(int x, int y) {
    return (Texel){0xDCDCD6, speck(x, y, 2, 30) ? -300 : noise(x, y, 8, 30)};
}

// Awnings: stripes, of which a tint colours both.
Texel paint_canvas(int x, int y) {
    return (Texel){x / 32 % 2 ? 0xF0EEE8 : 0xB4B0AC, streaks(x, y, 2, 64, 15)};
}
