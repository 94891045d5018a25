// The terrain's triangles: a right-triangulated irregular network (Evans, Kirkpatrick and Townsend,
// 2001). A triangle is halved at the post in the middle of its hypotenuse. As errors are saturated,
// every rule that goes by the post alone gives a surface with no cracks.
#pragma once

#include "terrain/terrain.h"

enum {
    ROOT_SHIFT = 5,        // the largest squares are 1 << this outer steps wide
    RANGE_BLOCK_SHIFT = 2, // and the smallest of Terrain.block_ranges, this many inner steps
};

// In inner steps from the map's corner.
typedef struct GridPost {
    int x, z;
} GridPost;

// From `left` to `right` to `apex` is anticlockwise, seen from above.
typedef struct TerrainTriangle {
    GridPost left, right, apex;
} TerrainTriangle;

// One of the two halves of a square, whose side is a power of two that divides its corner.
static inline TerrainTriangle square_half(GridPost corner, int side, int half) {
    GridPost round[] = {corner,
                        {corner.x, corner.z + side},
                        {corner.x + side, corner.z + side},
                        {corner.x + side, corner.z}};
    int first = ((corner.x ^ corner.z) & side ? 1 : 0) + 2 * half;
    return (TerrainTriangle){round[first], round[(first + 2) % 4], round[(first + 3) % 4]};
}

static inline GridPost triangle_middle(const TerrainTriangle *triangle) {
    return (GridPost){(triangle->left.x + triangle->right.x) / 2,
                      (triangle->left.z + triangle->right.z) / 2};
}

// The half that keeps the left corner, or else the right one.
static inline TerrainTriangle triangle_half(const TerrainTriangle *whole, bool left) {
    GridPost middle = triangle_middle(whole);
    return left ? (TerrainTriangle){whole->apex, whole->left, middle}
                : (TerrainTriangle){whole->right, whole->apex, middle};
}

// Where a post is kept. `layer` is NULL if neither grid has it.
typedef struct PostSlot {
    const TerrainLayer *layer;
    size_t index;
} PostSlot;

static inline PostSlot layer_slot(const TerrainLayer *layer, int column, int row) {
    bool held = column >= 0 && row >= 0 && column < layer->grid.columns && row < layer->grid.rows;
    return held ? (PostSlot){layer, (size_t)row * (size_t)layer->grid.columns + (size_t)column}
                : (PostSlot){0};
}

static inline PostSlot post_slot(const Terrain *terrain, GridPost post) {
    const TerrainLayer *inner = &terrain->inner, *outer = &terrain->outer;
    PostSlot slot = layer_slot(inner, post.x - inner->first_x, post.z - inner->first_z);
    int shift = terrain->outer_shift;
    return slot.layer || ((post.x | post.z) & ((1 << shift) - 1))
               ? slot
               : layer_slot(outer, (post.x - outer->first_x) >> shift,
                            (post.z - outer->first_z) >> shift);
}

static inline float post_height(const Terrain *terrain, GridPost post) {
    PostSlot slot = post_slot(terrain, post);
    return slot.layer ? slot.layer->grid.heights[slot.index] : terrain->range.low;
}

// None for a triangle that is planar, or too small to halve.
static inline PostError triangle_error(const Terrain *terrain, const TerrainTriangle *triangle) {
    bool smallest = (triangle->left.x ^ triangle->right.x) & 1;
    PostSlot slot = smallest ? (PostSlot){0} : post_slot(terrain, triangle_middle(triangle));
    return slot.layer ? slot.layer->errors[slot.index] : (PostError){0};
}

// The surface as one grid alone has it, at a place in its steps from its first post.
static inline double layer_height(const TerrainLayer *layer, int shift, double u, double v) {
    const HeightGrid *grid = &layer->grid;
    int column = min_int((int)u, grid->columns - 2), row = min_int((int)v, grid->rows - 2);
    const float *north = grid->heights + (size_t)row * (size_t)grid->columns + column;
    const float *south = north + grid->columns;
    // Mirrored where the cell's diagonal runs from the north-east.
    int first = (column + row + (layer->first_x + layer->first_z) / (1 << shift)) & 1;
    u = first ? column + 1 - u : u - column;
    v -= row;
    double start = north[first], end = south[1 - first];
    return u > v ? start + u * (north[1 - first] - start) + v * (end - north[1 - first])
                 : start + v * (south[first] - start) + u * (end - south[first]);
}

static inline int range_blocks(int posts, int level) {
    return ((posts - 2) >> (RANGE_BLOCK_SHIFT + level)) + 1;
}

// Outer steps round the city that the inner grid covers too. It joins the outer one across them.
enum { RIM_STEPS = 3 };
