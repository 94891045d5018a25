#include "patterns.h"

static int wrap(int value, int period) {
    return (value % period + period) % period;
}

// Random bits for one square of a grid that wraps round the image.
static uint64_t lattice(int column, int row, int width, int height) {
    int index =
        wrap(row, TEXTURE_SIZE / height) * TEXTURE_SIZE + wrap(column, TEXTURE_SIZE / width);
    return mix(mix((uint64_t)width, (uint64_t)height), (uint64_t)index);
}

static int blend(int from, int to, int offset, int span) {
    int t = offset * 256 / span;
    return from + (to - from) * (t * t * (768 - 2 * t) / 65536) / 256;
}

int streaks(int x, int y, int width, int height, int strength) {
    // Shifted by its size, so that octaves do not share grid lines.
    x = wrap(x + width * 5 / 3, TEXTURE_SIZE);
    y = wrap(y + height * 7 / 5, TEXTURE_SIZE);
    int rows[2];
    for (int i = 0; i < 2; i++) {
        int left = pick(lattice(x / width, y / height + i, width, height), -1024, 1024);
        int right = pick(lattice(x / width + 1, y / height + i, width, height), -1024, 1024);
        rows[i] = blend(left, right, x % width, width);
    }
    return blend(rows[0], rows[1], y % height, height) * strength / 1024;
}

int mottle(int x, int y, int size, int strength) {
    int sum = 0;
    for (; size >= 1; size /= 2) {
        sum += noise(x, y, size, strength);
    }
    return sum;
}

bool speck(int x, int y, int size, int rarity) {
    return mix(lattice(x / size, y / size, size, size), (uint64_t)rarity) % (uint64_t)rarity == 0;
}

// The first pixel of the index-th of `count` nearly equal parts of the image.
static int part_start(int index, int count) {
    return (index * TEXTURE_SIZE + count - 1) / count;
}

Unit bond(int x, int y, int columns, int rows, int stagger) {
    int row = y * rows / TEXTURE_SIZE;
    x = wrap(x + row * stagger, TEXTURE_SIZE);
    int column = x * columns / TEXTURE_SIZE;
    return (Unit){
        .random = mix(mix((uint64_t)columns, (uint64_t)row), (uint64_t)column),
        .left = x - part_start(column, columns),
        .top = y - part_start(row, rows),
        .right = part_start(column + 1, columns) - 1 - x,
        .bottom = part_start(row + 1, rows) - 1 - y,
    };
}

int bevel(Unit unit, int joint, int strength) {
    if (unit.bottom == 0 || unit.right == 0) {
        return unit.bottom == 0 ? -strength : -strength / 2;
    }
    if (unit.top == joint || unit.left == joint) {
        return unit.top == joint ? strength : strength / 2;
    }
    return 0;
}

// How far a point is from the middle of a square's oval, with 256 on its edge.
static int oval_rim(uint64_t random, int x, int y, int size) {
    static const int DIRECTIONS[8][2] = {{16, 0}, {15, 6},  {11, 11},  {6, 15},
                                         {0, 16}, {-6, 15}, {-11, 11}, {-15, 6}};
    const int *direction = DIRECTIONS[random >> 61];
    x -= pick(random, 0, size - 1);
    y -= pick(random >> 21, 0, size - 1);
    int along = x * direction[0] + y * direction[1];
    int across = x * direction[1] - y * direction[0];
    return (along * along + 3 * across * across) * 2 / (3 * size * size);
}

Blob scatter(int x, int y, int size) {
    Blob top = {.height = -1};
    for (int row = y / size - 2; row <= y / size + 2; row++) {
        for (int column = x / size - 2; column <= x / size + 2; column++) {
            uint64_t random = lattice(column, row, size, size);
            int rim = oval_rim(random, x - column * size, y - row * size, size);
            int height = (int)(random >> 42 & 255);
            if (rim < 256 && height > top.height) {
                top = (Blob){mix(random, 0), height, rim};
            }
        }
    }
    return top;
}
