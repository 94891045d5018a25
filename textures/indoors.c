// Rooms and stairs.
#include "painters.h"

Texel paint_paint(int x, int y) {
    return (Texel){0xE6E0D4, noise(x, y, 4, 11)};
}

Texel paint_floor(int x, int y) {
    static const uint32_t OAKS[] = {0xB48C5E, 0xAC8356, 0xBA9466, 0xA98259, 0xB28858};
    Unit plank = bond(x, y, 2, 12, 107);
    int shift = pick(plank.random >> 21, 0, 511);
    int wavy = y + streaks(x + shift, y, 64, 32, 4);
    int grain = streaks(x + shift, wavy, 128, 2, 45) + streaks(x + shift, wavy, 32, 8, 20);
    return (Texel){one_of(OAKS, plank.random), in_joint(plank, 1) ? -380 : grain};
}

Texel paint_ceiling(int x, int y) {
    Unit tile = bond(x, y, 5, 5, 0);
    if (in_joint(tile, 4)) {
        return (Texel){0xD8D8D6, 0};
    }
    return (Texel){0xEEEDE9, speck(x, y, 1, 30) ? -60 : bevel(tile, 4, 40)};
}

// Terrazzo: chips of stone in cement.
Texel paint_stairs(int x, int y) {
    static const uint32_t CHIPS[] = {0xD8D4CA, 0x8E8A84, 0xB0A08C, 0xCAC6BE, 0xA39E96};
    Blob chip = scatter(x, y, 4);
    return (Texel){chip.height > 150 && chip.rim < 130 ? one_of(CHIPS, chip.random) : 0xB9B5AC, 0};
}

// These take a room's own colour, so they are pale.

Texel paint_emulsion(int x, int y) {
    return (Texel){0xF2F2F2, noise(x, y, 4, 11)};
}

Texel paint_carpet(int x, int y) {
    return (Texel){0xE4E4E4, noise(x, y, 2, 90) + noise(x, y, 16, 20)};
}

Texel paint_ceramic(int x, int y) {
    static const uint32_t GLAZES[] = {0xF2F2F0, 0xECECEA, 0xF5F4F0};
    Unit tile = bond(x, y, 4, 4, 0);
    return in_joint(tile, 3) ? (Texel){0xB8B6B0, 0}
                             : (Texel){one_of(GLAZES, tile.random), bevel(tile, 3, 30)};
}

Texel paint_ashlar(int x, int y) {
    static const uint32_t LIMESTONES[] = {0xD8CCB4, 0xD0C4AC, 0xDCD2BC, 0xCCBEA4};
    Unit block = bond(x, y, 3, 6, 85);
    return (Texel){one_of(LIMESTONES, block.random),
                   in_joint(block, 2) ? -240 : mottle(x, y, 16, 30)};
}
