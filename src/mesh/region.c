#include "mesh/region.h"

enum { MAX_STRIPS = MAX_LOT_CELLS + 1 };

// The rectangles that are open as the sweep moves along z, in order of x.
typedef struct Strips {
    LevelRect items[MAX_STRIPS];
    int count;
} Strips;

static int inset_start(int cell) {
    return cell * CELL_CM + SLAB_INSET_CM;
}

static int inset_end(int cell) {
    return cell * CELL_CM - SLAB_INSET_CM;
}

static void open_strip(Strips *strips, int x0, int x1, int z) {
    if (x0 < x1) {
        strips->items[strips->count++] = (LevelRect){x0, x1, z, z};
    }
}

static void find_strips(Strips *strips, uint64_t cells, uint64_t holes, bool apart, int z) {
    strips->count = 0;
    while (cells) {
        Span span = take_span(&cells);
        int x = inset_start(span.first);
        for (uint64_t within = holes & span_mask(span); within;) {
            Span hole = apart ? take_cell(&within) : take_span(&within);
            open_strip(strips, x, inset_start(hole.first), z);
            x = inset_end(hole.end);
        }
        open_strip(strips, x, inset_end(span.end), z);
    }
}

// Ends the old strips at z, but for those that go on unchanged. Where one strip meets a wider
// one, the narrower overlaps it by the seal.
static void turn_over(Builder *builder, const Region *region, const Strips *old, Strips *new,
                      int z) {
    for (int i = 0; i < old->count; i++) {
        LevelRect strip = old->items[i];
        strip.z1 = z;
        bool goes_on = false;
        for (int k = 0; k < new->count; k++) {
            LevelRect *next = &new->items[k];
            if (next->x0 == strip.x0 && next->x1 == strip.x1) {
                next->z0 = strip.z0;
                goes_on = true;
            } else if (next->x0 >= strip.x0 && next->x1 <= strip.x1) {
                next->z0 = z - builder->seal;
            } else if (next->x0 < strip.x1 && strip.x0 < next->x1) {
                strip.z1 = z + builder->seal;
            }
        }
        if (!goes_on) {
            add_patch(builder, PIECE_SLAB, region->facing, strip, region->y, region->material);
        }
    }
}

// The sweep alternates between the band along a grid line, which needs the rows on both its sides,
// and the row of cells after it.
void add_region(Builder *builder, const Region *region) {
    Strips strips[2];
    Strips *open = &strips[0];
    open->count = 0;
    uint64_t open_cells = 0;
    uint64_t open_holes = 0;
    builder->starts_wall = true;
    for (int step = 1; step <= 2 * region->depth; step++) {
        int line = step / 2;
        int other = step % 2 ? line + 1 : line;
        uint64_t cells = region->cells[line + 1] & region->cells[other];
        uint64_t holes = region->holes_apart && other == line
                             ? 0
                             : region->holes[line + 1] & region->holes[other];
        if (cells != open_cells || holes != open_holes) {
            int z = step % 2 ? inset_start(line) : inset_end(line);
            Strips *next = open == &strips[0] ? &strips[1] : &strips[0];
            find_strips(next, cells, holes, region->holes_apart, z);
            turn_over(builder, region, open, next, z);
            open = next;
            open_cells = cells;
            open_holes = holes;
        }
    }
}
