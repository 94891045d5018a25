// One storey as bit masks, from which walls, corners and slabs are found a line at a time.
#pragma once

#include "base/span.h"
#include "building/plan.h"

// A grid line. Bit i stands for the i-th cell edge along it.
typedef struct Line {
    uint64_t low, high; // where the cell on that side has a floor
    uint64_t walls;     // of any kind
    uint64_t windows, doors;
} Line;

typedef enum Along { ALONG_X, ALONG_Z } Along;

typedef struct Storey {
    int line_count[2];
    Line lines[2][MAX_LOT_CELLS + 1]; // so lines[ALONG_X][z].high is row z of the cells
    uint64_t stairs[MAX_LOT_CELLS + 1];
} Storey;

// A storey that the plan does not have is empty.
void storey_read(Storey *storey, const Plan *plan, int index);

// Whether a floor ends somewhere without a wall, which opens the interior to view.
bool storey_is_open(const Storey *storey);

// Removes the lowest run of set bits from a mask that is not zero.
static inline Span take_span(uint64_t *mask) {
    uint64_t carried = *mask + (*mask & -*mask);
    Span span = {__builtin_ctzll(*mask), carried ? __builtin_ctzll(carried) : 64};
    *mask &= carried;
    return span;
}

static inline int take_bit(uint64_t *mask) {
    int i = __builtin_ctzll(*mask);
    *mask &= *mask - 1;
    return i;
}

static inline Span take_cell(uint64_t *mask) {
    int i = take_bit(mask);
    return (Span){i, i + 1};
}

// The low `count` bits in reverse order. No higher bit may be set.
static inline uint64_t mirrored(uint64_t mask, int count) {
    uint64_t reversed = 0;
    while (mask) {
        reversed |= UINT64_C(1) << (count - 1 - take_bit(&mask));
    }
    return reversed;
}

static inline bool storey_has_floor(const Storey *storey, int x, int z) {
    return z >= 0 && z < storey->line_count[ALONG_X] && bit_at(storey->lines[ALONG_X][z].high, x);
}

// Walls face ±x and ±z.

static inline Along facing_along(Facing facing) {
    return facing >= FACING_POS_Z ? ALONG_X : ALONG_Z;
}

static inline bool faces_high_side(Facing facing) {
    return facing == FACING_POS_X || facing == FACING_POS_Z;
}

static inline uint64_t floor_behind(const Line *line, Facing facing) {
    return faces_high_side(facing) ? line->low : line->high;
}

static inline uint64_t floor_before(const Line *line, Facing facing) {
    return faces_high_side(facing) ? line->high : line->low;
}

// The edges where the floor ends towards `facing`, walled or not.
static inline uint64_t outline_edges(const Line *line, Facing facing) {
    return floor_behind(line, facing) & ~floor_before(line, facing);
}

// A stretch of a grid line, and the way that it faces.
typedef struct WallPlace {
    Facing facing;
    int line;
    Span span;
} WallPlace;

// What lies around the post at one end of a WallPlace.
typedef struct Post {
    int beyond;         // the next edge of the same line, as a bit number
    const Line *cross;  // the line that crosses it at the post
    int behind, before; // the two edges of `cross` that touch the post
} Post;

// Left and right are as seen from the front.
typedef enum End { END_LEFT, END_RIGHT } End;

// Whether going right along a wall lowers the coordinate.
static inline bool runs_backwards(Facing facing) {
    return facing == FACING_POS_X || facing == FACING_NEG_Z;
}

static inline const Line *line_of(const Storey *storey, WallPlace place) {
    return &storey->lines[facing_along(place.facing)][place.line];
}

static inline Post post_at(const Storey *storey, WallPlace place, End end) {
    bool high_end = (end == END_RIGHT) != runs_backwards(place.facing);
    bool high_side = faces_high_side(place.facing);
    int post = high_end ? place.span.end : place.span.first;
    return (Post){
        .beyond = high_end ? post : post - 1,
        .cross = &storey->lines[!facing_along(place.facing)][post],
        .behind = high_side ? place.line - 1 : place.line,
        .before = high_side ? place.line : place.line - 1,
    };
}
