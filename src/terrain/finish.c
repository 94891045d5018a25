// What is worked out once a terrain's heights are known.
#include "kit/units.h"
#include "terrain/triangles.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

// Less than a kerb, so that no one can tell.
enum { PLANAR_CM = 5, MOST_ERROR_CM = (1 << 15) - 1 };

static HeightRange grid_range(const HeightGrid *grid) {
    HeightRange range = {INFINITY, -INFINITY};
    for (int i = 0; i < grid->columns * grid->rows; i++) {
        range = height_range_union(range, (HeightRange){grid->heights[i], grid->heights[i]});
    }
    return range;
}

static int steps_from_edge(const HeightGrid *grid, int column, int row) {
    return min_int(min_int(column, grid->columns - 1 - column), min_int(row, grid->rows - 1 - row));
}

static void sink_to_plain(HeightGrid *outer, float plain) {
    double steps = SURROUNDINGS_METRES / 5.0 / outer->step;
    for (int row = 0; row < outer->rows; row++) {
        for (int column = 0; column < outer->columns; column++) {
            float *height = &outer->heights[row * outer->columns + column];
            int inwards = steps_from_edge(outer, column, row);
            if (inwards < steps) {
                *height = (float)lerp(plain, *height, smoothstep(0, steps, inwards));
            }
        }
    }
}

static void copy_shared_posts(Terrain *terrain) {
    const TerrainLayer *inner = &terrain->inner, *outer = &terrain->outer;
    int shift = terrain->outer_shift;
    for (int row = 0; row < inner->grid.rows; row += 1 << shift) {
        for (int column = 0; column < inner->grid.columns; column += 1 << shift) {
            size_t from = layer_slot(inner, column, row).index;
            size_t to = layer_slot(outer, (column + inner->first_x - outer->first_x) >> shift,
                                   (row + inner->first_z - outer->first_z) >> shift)
                            .index;
            outer->grid.heights[to] = inner->grid.heights[from];
            outer->water[to] = inner->water[from];
        }
    }
}

// The inner grid's outermost step is the outer surface itself, so no finer split reaches its edge.
static void join_grids(Terrain *terrain) {
    const TerrainLayer *inner = &terrain->inner, *outer = &terrain->outer;
    int shift = terrain->outer_shift, ratio = 1 << shift;
    for (int row = 0; row < inner->grid.rows; row++) {
        for (int column = 0; column < inner->grid.columns; column++) {
            int inwards = steps_from_edge(&inner->grid, column, row);
            if (inwards < RIM_STEPS * ratio) {
                float *height = &inner->grid.heights[row * inner->grid.columns + column];
                double coarse = layer_height(
                    outer, shift, (double)(column + inner->first_x - outer->first_x) / ratio,
                    (double)(row + inner->first_z - outer->first_z) / ratio);
                *height =
                    (float)lerp(coarse, *height, smoothstep(ratio, RIM_STEPS * ratio, inwards));
            }
        }
    }
}

// The posts that halve hypotenuses of one length: `half` steps each way along an axis or a
// diagonal.
typedef struct PostLevel {
    int half;
    bool diagonal;
} PostLevel;

static GridPost post_plus(GridPost post, GridPost step, int times) {
    return (GridPost){post.x + times * step.x, post.z + times * step.z};
}

// From a post to one end of its hypotenuse.
static GridPost half_hypotenuse(PostLevel level, GridPost post) {
    int half = level.half;
    if (level.diagonal) {
        return (GridPost){half, ((post.x - half) ^ (post.z - half)) & 2 * half ? -half : half};
    }
    return post.x & half ? (GridPost){half, 0} : (GridPost){0, half};
}

static float between_ends(const Terrain *terrain, PostLevel level, GridPost post) {
    GridPost half = half_hypotenuse(level, post);
    return (post_height(terrain, post_plus(post, half, 1)) +
            post_height(terrain, post_plus(post, half, -1))) /
           2;
}

static void measure_post(const Terrain *terrain, PostLevel level, GridPost post, PostSlot slot) {
    static const GridPost AXES[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    static const GridPost DIAGONALS[] = {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    int below = 0, seam = 0;
    for (int i = 0; (level.diagonal || level.half > 1) && i < 4; i++) {
        PostSlot child =
            post_slot(terrain, level.diagonal ? post_plus(post, AXES[i], level.half)
                                              : post_plus(post, DIAGONALS[i], level.half / 2));
        PostError error = child.layer ? child.layer->errors[child.index] : (PostError){0};
        below = max_int(below, error.cm);
        seam |= error.seam;
    }
    float own = fabsf(slot.layer->grid.heights[slot.index] - between_ends(terrain, level, post));
    int cm = min_int(below + (int)(own * 100 + 0.5F), MOST_ERROR_CM);
    int in_tile = max_int((int)(TILE_CELLS * CELL_METRES / terrain->inner.grid.step), 1) - 1;
    seam |= cm >= PLANAR_CM && ((post.x & in_tile) == 0 || (post.z & in_tile) == 0);
    slot.layer->errors[slot.index] = (PostError){(unsigned)cm & MOST_ERROR_CM, seam != 0};
}

static void flatten_post(const Terrain *terrain, PostLevel level, GridPost post, PostSlot slot) {
    if (slot.layer->errors[slot.index].cm < PLANAR_CM) {
        slot.layer->errors[slot.index] = (PostError){0};
        slot.layer->grid.heights[slot.index] = between_ends(terrain, level, post);
    }
}

// Inlined, so that the millions of visits are not calls.
__attribute__((always_inline)) static inline void
visit_level(const Terrain *terrain, PostLevel level,
            void (*visit)(const Terrain *, PostLevel, GridPost, PostSlot)) {
    int half = level.half, shift = half >> terrain->outer_shift ? terrain->outer_shift : 0;
    const TerrainLayer *layer = half >> terrain->outer_shift ? &terrain->outer : &terrain->inner;
    int last_x = layer->first_x + ((layer->grid.columns - 1) << shift);
    int last_z = layer->first_z + ((layer->grid.rows - 1) << shift);
    for (int z = layer->first_z + (level.diagonal ? half : 0); z <= last_z;
         z += level.diagonal ? 2 * half : half) {
        for (int x = layer->first_x + (level.diagonal || !(z & half) ? half : 0); x <= last_x;
             x += 2 * half) {
            PostSlot slot = post_slot(terrain, (GridPost){x, z});
            if (slot.layer) {
                visit(terrain, level, (GridPost){x, z}, slot);
            }
        }
    }
}

static void simplify(const Terrain *terrain) {
    int levels = 2 * (terrain->outer_shift + ROOT_SHIFT);
    for (int i = 0; i < levels; i++) {
        visit_level(terrain, (PostLevel){1 << i / 2, i % 2}, measure_post);
    }
    for (int i = levels; i-- > 0;) {
        visit_level(terrain, (PostLevel){1 << i / 2, i % 2}, flatten_post);
    }
}

static HeightRange block_range(const Terrain *terrain, int level, int x, int z) {
    const HeightGrid *grid = &terrain->inner.grid;
    int columns = level > 0 ? range_blocks(grid->columns, level - 1) : grid->columns;
    int rows = level > 0 ? range_blocks(grid->rows, level - 1) : grid->rows;
    int side = level > 0 ? 2 : 1 << RANGE_BLOCK_SHIFT, across = level > 0 ? 2 : side + 1;
    HeightRange range = {INFINITY, -INFINITY};
    for (int row = z * side; row < min_int(z * side + across, rows); row++) {
        for (int column = x * side; column < min_int(x * side + across, columns); column++) {
            int i = row * columns + column;
            range = height_range_union(
                range, level > 0 ? terrain->block_ranges[level - 1][i]
                                 : (HeightRange){grid->heights[i], grid->heights[i]});
        }
    }
    return range;
}

static void gather_ranges(Terrain *terrain) {
    const HeightGrid *grid = &terrain->inner.grid;
    for (int level = 0; level < MAX_RANGE_LEVELS; level++) {
        int columns = range_blocks(grid->columns, level);
        for (int i = 0; i < columns * range_blocks(grid->rows, level); i++) {
            terrain->block_ranges[level][i] = block_range(terrain, level, i % columns, i / columns);
        }
    }
    HeightRange city = terrain->block_ranges[MAX_RANGE_LEVELS - 1][0];
    terrain->hilly = city.low != 0 || city.high != 0;
}

static double steepest_slope(const HeightGrid *grid) {
    float rise = 0;
    for (int i = 0; i < grid->columns * (grid->rows - 1); i++) {
        const float *at = &grid->heights[i];
        float east = (i + 1) % grid->columns ? fabsf(at[1] - at[0]) : 0;
        float south = fabsf(at[grid->columns] - at[0]);
        rise = east > rise ? east : rise;
        rise = south > rise ? south : rise;
    }
    return sqrt(2) * rise / grid->step;
}

void terrain_finish(Terrain *terrain) {
    static atomic_uint_least64_t versions;
    HeightGrid *inner = &terrain->inner.grid, *outer = &terrain->outer.grid;
    copy_shared_posts(terrain);
    terrain->range = height_range_union(grid_range(inner), grid_range(outer));
    sink_to_plain(outer, terrain->range.low);
    join_grids(terrain);
    simplify(terrain);
    copy_shared_posts(terrain);
    gather_ranges(terrain);
    terrain->steepest = max_real(steepest_slope(inner), steepest_slope(outer));
    terrain->version = ++versions;
}
