// Walls of houses, shops, sheds and towers. Those that a cell's lines matter to cover one cell.
#include "kit/units.h"
#include "painters.h"

static int height_cm(int y) {
    return (TEXTURE_SIZE - 1 - y) * CELL_CM / TEXTURE_SIZE;
}

static int from_middle_cm(int x) {
    return abs(2 * x + 1 - TEXTURE_SIZE) * CELL_CM / 2 / TEXTURE_SIZE;
}

// Brick that is pale enough to take any colour.
Texel paint_buff(int x, int y) {
    static const uint32_t CLAYS[] = {0xDED4C4, 0xD4C8B8, 0xE2DACC, 0xCCC2B6};
    Unit brick = bond(x, y, 6, 20, 128);
    if (in_joint(brick, 3)) {
        return (Texel){0xB4AEA6, brick.top < 2 ? -150 : 0};
    }
    int face = noise(x, y, 2, 30) + pick(brick.random >> 21, -45, 30);
    return (Texel){one_of(CLAYS, brick.random), face + bevel(brick, 3, 60)};
}

// Smooth render, with a moulded string course at each floor.
Texel paint_stucco(int x, int y) {
    int up = height_cm(y);
    int course = up < 3 ? -150 : up < 14 ? 60 : up < 16 ? -75 : up > 293 ? -60 * (up - 293) / 3 : 0;
    return (Texel){0xE8E5DE, course + mottle(x, y, 8, 7) + streaks(x, y, 8, 128, 8)};
}

// Level boards that overlap.
Texel paint_siding(int x, int y) {
    Unit board = bond(x, y, 1, 8, 0);
    int lap = board.top < 5 ? -300 : board.top < 10 ? -105 : board.top / 2 - 20;
    return (Texel){0xEAE8E4, lap + streaks(x, y, 128, 2, 14) + pick(board.random, -10, 10)};
}

// Upright boards, with a batten over each joint.
Texel paint_boards(int x, int y) {
    Unit board = bond(x, y, 6, 1, 0);
    int batten = board.left < 14 ? 45 : board.left < 20 ? -270 : board.right < 2 ? -120 : 0;
    return (Texel){0xDCD8D0, batten + streaks(x, y, 2, 64, 36) + pick(board.random, -24, 24)};
}

// An oak frame with braces, round plaster panels and the window in the middle of the cell.
Texel paint_timber(int x, int y) {
    int side = from_middle_cm(x), up = height_cm(y);
    bool post = side > 141 || (side >= 55 && side < 68);
    bool rail = up < 10 || up > 289 || (up > 72 && up < 86) || (side < 68 && up > 214 && up < 227);
    bool brace = side >= 68 && up >= 86 && abs((141 - side) * 11 / 4 + 86 - up) < 17;
    bool cross = side < 55 && up <= 72 && abs(abs(up - 41) * 7 / 4 - side) < 10;
    if (post || rail || brace || cross) {
        return (Texel){0x5A4434, post ? streaks(x, y, 2, 64, 90) : streaks(x, y, 64, 2, 90)};
    }
    return (Texel){0xEAE6DC, mottle(x, y, 16, 10)};
}

Texel paint_corrugated(int x, int y) {
    static const int RIB[] = {45, 45, -210, -60, -30, -30, -30, 90};
    Unit sheet = bond(x, y, 4, 1, 0);
    int stain = streaks(x, y, 8, 256, 22) + pick(sheet.random, -12, 12);
    return (Texel){0xD4D6D6, RIB[x / 4 % 8] + stain + (y < 3 ? -180 : 0)};
}

// Tinted glass over the floor slabs, between thin bright mullions.
Texel paint_spandrel(int x, int y) {
    Unit panel = bond(x, y, 2, 1, 0);
    if (panel.left < 4 || panel.right < 4 || abs(abs(height_cm(y) - CELL_CM / 2) - 127) < 2) {
        return (Texel){0xC8CCD0, panel.right < 2 ? -210 : 0};
    }
    return (Texel){0x7E94A4, streaks(x, y, 32, 256, 24)};
}

// Painted joinery round a shop window: pilasters, a panelled riser, and a fascia with lettering.
Texel paint_shopfront(int x, int y) {
    int side = from_middle_cm(x), up = height_cm(y);
    if (up > 290 || side > 138) {
        return (Texel){0xD8D2C6, up > 290 ? (up < 293 ? -240 : 30) : side < 141 ? -180 : 0};
    }
    Unit letter = bond(x, y, 16, 1, 0);
    if (up > 260 && up < 281 && side < 94 && letter.left > 5 && letter.right > 5) {
        int stroke = (up - 261) / 4 * 3 + (letter.left - 6) / 7;
        bool stem = letter.left < 11;
        bool bar = up > 276 || up < 265 || stroke / 3 == 2;
        if (letter.random % 6 != 0 &&
            (stem || (bar && mix(letter.random, (uint64_t)stroke / 3) % 3 != 0) ||
             (letter.right < 11 && letter.random >> 8 & 1))) {
            return (Texel){0xE8D8A8, 0};
        }
    }
    int in_panel = min_int(min_int(up - 12, 42 - up), min_int(side - 8, 124 - side));
    int moulding = in_panel == 0 || in_panel == 1 ? -330 : up > 248 && up < 252 ? 240 : 0;
    return (Texel){0x6A7470, moulding + streaks(x, y, 32, 2, 25)};
}
