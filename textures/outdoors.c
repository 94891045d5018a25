// The ground and what stands on it.
#include "painters.h"

Texel paint_asphalt(int x, int y) {
    int grit = speck(x, y, 1, 24) ? 260 : noise(x, y, 1, 90);
    return (Texel){0x5C5D60, grit + noise(x, y, 4, 30) + noise(x, y, 16, 12)};
}

Texel paint_paving(int x, int y) {
    Unit slab = bond(x, y, 4, 4, 0);
    if (in_joint(slab, 2)) {
        return (Texel){0x78756F, noise(x, y, 4, 60)};
    }
    int wear = noise(x, y, 1, 26) + noise(x, y, 8, 12) + pick(slab.random, -16, 16);
    return (Texel){0xA6A49F, wear + bevel(slab, 2, 35)};
}

// The stones meet every metre, whichever way the kerb runs. The joints are moved off the cell's
// lines and its middle, where kerbs lie.
Texel paint_kerb(int x, int y) {
    Unit stone = bond(x + 60, (y + 60) % TEXTURE_SIZE, 3, 3, 0);
    return (Texel){0xC4C2BD, in_joint(stone, 2) ? -330 : noise(x, y, 2, 45)};
}

// Sandstone setts within a grid of grey bands.
Texel paint_plaza(int x, int y) {
    static const uint32_t SETTS[] = {0xC2AE94, 0xBCA78E, 0xC6B49A, 0xBFA88C};
    bool band = x < 32 || y < 32;
    Unit sett = band ? bond(x, y, 16, 16, 0) : bond(x, y, 8, 16, 32);
    if (in_joint(sett, 2) || x == 32 || x == 33) {
        return (Texel){0x887C6C, 0};
    }
    int shade = noise(x, y, 2, 22) + pick(sett.random >> 21, -15, 15) + bevel(sett, 2, 45);
    return (Texel){band ? 0xA8A094 : one_of(SETTS, sett.random), shade};
}

Texel paint_grass(int x, int y) {
    static const uint32_t BLADES[] = {0x5E7A46, 0x567342, 0x667F49, 0x6F8250};
    Blob blade = scatter(x, y, 2);
    int shade = (blade.height / 64 - 2) * 75 + noise(x, y, 8, 45);
    return (Texel){one_of(BLADES, blade.random), shade / 45 * 45};
}

Texel paint_leaves(int x, int y) {
    static const uint32_t GREENS[] = {0x689456, 0x5E8952, 0x769E5C};
    Blob leaf = scatter(x, y, 8);
    int clump = noise(x, y, 32, 150) + noise(x, y, 16, 90);
    int shade = leaf.height < 0 ? -480 : (leaf.height - 170) * 2 - (leaf.rim > 170 ? 90 : 0);
    return (Texel){one_of(GREENS, leaf.random), (shade + clump) / 60 * 60};
}

Texel paint_bark(int x, int y) {
    int ridge = abs(streaks(x + noise(x, y, 16, 3), y, 8, 64, 520));
    return (Texel){0x62564B, (min_int(ridge, 300) - 190 + noise(x, y, 4, 60)) / 45 * 45};
}

// Frosted glass with fine ribs.
Texel paint_lamp(int x, int y) {
    return (Texel){0xF4EEDC, x % 8 == 0 || y % 8 == 0 ? -45 : 0};
}
