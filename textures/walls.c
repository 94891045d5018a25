// The outsides of buildings.
#include "kit/units.h"
#include "painters.h"

Texel paint_brick(int x, int y) {
    static const uint32_t CLAYS[] = {0xA46C5C, 0x9C6456, 0xAA7462, 0x966258, 0xA6705C, 0x9E6B60};
    Unit brick = bond(x, y, 6, 20, 128);
    int ragged = noise(x, y, 4, 100) > 55;
    if (in_joint(brick, 3 + ragged)) {
        return (Texel){0xBEB2A2, noise(x, y, 2, 40) + (brick.top < 2 ? -170 : 0)};
    }
    int face = streaks(x, y, 16, 4, 35) + noise(x, y, 2, 35) + pick(brick.random >> 21, -45, 45);
    int pit = speck(x, y, 2, 70) ? -110 : 0;
    return (Texel){one_of(CLAYS, brick.random), face + pit + bevel(brick, 3, 70)};
}

// Cast in panels, each with the four holes that the formwork's ties left.
Texel paint_concrete(int x, int y) {
    Unit panel = bond(x, y, 2, 2, 0);
    int shade = mottle(x, y, 16, 11) + streaks(x, y, 4, 64, 10) + (speck(x, y, 1, 160) ? -130 : 0);
    int hole_x = x % 128 - 64;
    int hole_y = y % 128 - 64;
    if (hole_x * hole_x + hole_y * hole_y < 10) {
        shade -= hole_y < 0 ? 330 : 190;
    }
    return (Texel){0xCBC9C4, shade + (in_joint(panel, 2) ? -210 : bevel(panel, 2, 35))};
}

Texel paint_plaster(int x, int y) {
    // The slope of a bumpy surface, as light from above shows it.
    int relief =
        noise(x, y, 2, 16) - noise(x, y - 1, 2, 16) + noise(x, y, 4, 26) - noise(x, y - 1, 4, 26);
    return (Texel){0xE6E3DD, relief + noise(x, y, 16, 6)};
}

Texel paint_stone(int x, int y) {
    static const uint32_t BEDS[] = {0xDAD2C2, 0xD6CEBF, 0xDCD4C2, 0xD7D1C4};
    Unit block = bond(x, y, 4, 8, 64);
    if (in_joint(block, 2)) {
        return (Texel){0x9E978A, noise(x, y, 2, 30)};
    }
    int grain = streaks(x + pick(block.random >> 21, 0, 511), y, 32, 4, 14) + mottle(x, y, 4, 12);
    int pit = speck(x, y, 1, 90) ? -90 : 0;
    return (Texel){one_of(BEDS, block.random), grain + pit + bevel(block, 2, 55)};
}

Texel paint_metal(int x, int y) {
    Unit sheet = bond(x, y, 2, 2, 0);
    int seam = in_joint(sheet, 2) ? -420 : bevel(sheet, 2, 80);
    return (Texel){0xBEC3C8, seam + streaks(x, y, 64, 1, 20)};
}

Texel paint_tile(int x, int y) {
    Unit tile = bond(x, y, 5, 10, 0);
    if (in_joint(tile, 3)) {
        return (Texel){0xA5A39E, 0};
    }
    int glaze = pick(tile.random, -22, 22) + (tile.bottom - tile.top) / 3 + noise(x, y, 4, 8);
    return (Texel){0xE2E1DC, glaze + bevel(tile, 3, 60)};
}

Texel paint_granite(int x, int y) {
    static const uint32_t CRYSTALS[] = {0x77757A, 0x77757A, 0x706F74, 0x7E7B7C, 0x69686D, 0x848182};
    Unit slab = bond(x, y, 3, 4, 0);
    if (in_joint(slab, 2)) {
        return (Texel){0x403F42, 0};
    }
    int tone = pick(slab.random, -25, 25) + bevel(slab, 2, 90);
    return (Texel){one_of(CRYSTALS, scatter(x, y, 2).random), tone};
}

// Mineral felt, rolled out in strips that overlap.
Texel paint_roofing(int x, int y) {
    Unit strip = bond(x, y, 1, 3, 0);
    int lap = strip.top < 2 ? -170 : strip.top < 14 ? 30 : 0;
    return (Texel){0x77787A, lap + noise(x, y, 1, 55) + noise(x, y, 8, 14)};
}

Texel paint_glass(int x, int y) {
    return (Texel){0x2C3A48, streaks(x, y, 8, 128, 14)};
}

// A rectangle in millimetres from the middle of the door's threshold.
typedef struct Panel {
    int left, right, bottom, top;
} Panel;

// How far inside it a point is; negative outside.
static int inset(Panel panel, int x, int y) {
    return min_int(min_int(x - panel.left, panel.right - x),
                   min_int(y - panel.bottom, panel.top - y));
}

static Texel door_pane(int x, int y, int depth) {
    if (depth < 14) {
        return (Texel){0xB8975A, -150}; // the glazing bead
    }
    bool glint = (x + y / 2 + 3000) % 620 < 130;
    return (Texel){0x3C5060, (y - 1400) / 5 + (glint ? 160 : 0) - (depth < 32 ? 250 : 0)};
}

// An oak door in the middle of the cell's foot: six panes over two raised panels, and brass.
Texel paint_door(int x, int y) {
    int across = (2 * x + 1 - TEXTURE_SIZE) * CELL_CM * 5 / TEXTURE_SIZE;
    int up = (2 * (TEXTURE_SIZE - y) - 1) * CELL_CM * 5 / TEXTURE_SIZE;
    int side = abs(across);
    Panel opening = {-DOOR_WIDTH_CM * 5, DOOR_WIDTH_CM * 5, -100, DOOR_HEIGHT_CM * 10};
    int in_frame = inset(opening, across, up);
    if (in_frame < 56) {
        return (Texel){0x3A2A20, in_frame > 44 ? -500 : 0};
    }
    int in_handle = inset((Panel){410, 440, 880, 1280}, across, up);
    int in_plate = inset((Panel){-470, 470, 24, 170}, across, up);
    if (in_handle >= 0 || in_plate >= 0) {
        return (Texel){0xB8975A, max_int(in_handle, in_plate) < 6 ? -250 : 60};
    }
    for (int bottom = 860; bottom < 2000; bottom += 400) {
        int in_pane = inset((Panel){14, 370, bottom, bottom + 372}, side, up);
        if (in_pane >= 0) {
            return door_pane(across, up, in_pane);
        }
    }
    int in_panel = inset((Panel){40, 370, 270, 720}, side, up);
    int moulding = in_panel < 0 || in_panel > 42 ? 0 : in_panel < 18 ? -380 : 160;
    return (Texel){0x604434, streaks(x, y, 1, 32, 70) + moulding};
}
