#include "terrain/terrain.h"

#include "base/memory.h"
#include "terrain/triangles.h"

#include <math.h>

enum { MOST_POSTS_ACROSS = 4096 }; // the renderer keeps both grids in one texture

static size_t post_count(const HeightGrid *grid) {
    return (size_t)grid->columns * (size_t)grid->rows;
}

// Covers the city and a margin with whole units, each a number of steps.
static HeightGrid grid_over(const TerrainDesc *desc, double step, double unit, double margin) {
    margin = ceil(margin / unit) * unit;
    return (HeightGrid){.columns = (int)((ceil(desc->width / unit) * unit + 2 * margin) / step) + 1,
                        .rows = (int)((ceil(desc->depth / unit) * unit + 2 * margin) / step) + 1,
                        .x = -margin,
                        .z = -margin,
                        .step = step};
}

static bool is_too_large(const HeightGrid *grid, int most_posts) {
    return post_count(grid) > (size_t)most_posts ||
           max_int(grid->columns, grid->rows) > MOST_POSTS_ACROSS;
}

static bool layer_init(TerrainLayer *layer, HeightGrid grid, double lattice_step) {
    size_t posts = post_count(&grid);
    *layer = (TerrainLayer){grid, claimed_alloc(posts * sizeof(PostError)), claimed_alloc(posts),
                            (int)(grid.x / lattice_step), (int)(grid.z / lattice_step)};
    layer->grid.heights = claimed_alloc(posts * sizeof(float));
    return layer->grid.heights && layer->errors && layer->water;
}

bool terrain_init(Terrain *terrain, const TerrainDesc *desc) {
    *terrain = (Terrain){.width = desc->width, .depth = desc->depth};
    HeightGrid outer = {.step = desc->outer_step / 2}, inner = {.step = desc->step / 2};
    do {
        double step = 2 * outer.step;
        outer = grid_over(desc, step, step * (1 << ROOT_SHIFT), SURROUNDINGS_METRES);
    } while (is_too_large(&outer, desc->most_outer_posts));
    do {
        inner = grid_over(desc, min_real(2 * inner.step, outer.step), outer.step,
                          RIM_STEPS * outer.step);
    } while (is_too_large(&inner, desc->most_posts) && inner.step < outer.step);
    terrain->outer_shift = __builtin_ctz((unsigned)(outer.step / inner.step));
    bool made = layer_init(&terrain->inner, inner, inner.step) &&
                layer_init(&terrain->outer, outer, inner.step);
    for (int level = 0; made && level < MAX_RANGE_LEVELS; level++) {
        int blocks = range_blocks(inner.columns, level) * range_blocks(inner.rows, level);
        terrain->block_ranges[level] = claimed_alloc((size_t)blocks * sizeof(HeightRange));
        made = terrain->block_ranges[level] != NULL;
    }
    if (!made) {
        terrain_free(terrain);
    }
    return made;
}

static void layer_free(TerrainLayer *layer) {
    claimed_free(layer->grid.heights);
    claimed_free(layer->errors);
    claimed_free(layer->water);
}

void terrain_free(Terrain *terrain) {
    layer_free(&terrain->inner);
    layer_free(&terrain->outer);
    for (int level = 0; level < MAX_RANGE_LEVELS; level++) {
        claimed_free(terrain->block_ranges[level]);
    }
    *terrain = (Terrain){0};
}

static PointXZ in_steps(const HeightGrid *grid, PointXZ place) {
    return (PointXZ){(place.x - grid->x) / grid->step, (place.z - grid->z) / grid->step};
}

static bool grid_holds(const HeightGrid *grid, PointXZ steps) {
    return steps.x >= 0 && steps.z >= 0 && steps.x <= grid->columns - 1 &&
           steps.z <= grid->rows - 1;
}

double terrain_height(const Terrain *terrain, PointXZ place) {
    if (terrain->range.low == terrain->range.high) {
        return terrain->range.low;
    }
    PointXZ at = in_steps(&terrain->inner.grid, place);
    if (grid_holds(&terrain->inner.grid, at)) {
        return layer_height(&terrain->inner, 0, at.x, at.z);
    }
    at = in_steps(&terrain->outer.grid, place);
    return grid_holds(&terrain->outer.grid, at)
               ? layer_height(&terrain->outer, terrain->outer_shift, at.x, at.z)
               : terrain->range.low;
}

HeightRange terrain_range(const Terrain *terrain, PointXZ low, PointXZ high) {
    enum { BLOCKS_ACROSS = 5 };
    const HeightGrid *grid = &terrain->inner.grid;
    if (terrain->range.low == terrain->range.high || !grid_holds(grid, in_steps(grid, low)) ||
        !grid_holds(grid, in_steps(grid, high))) {
        return terrain->range;
    }
    if (!terrain->hilly) {
        return (HeightRange){0};
    }
    low = in_steps(grid, low);
    high = in_steps(grid, high);
    int x0 = min_int((int)low.x, grid->columns - 2), x1 = min_int((int)high.x, grid->columns - 2);
    int z0 = min_int((int)low.z, grid->rows - 2), z1 = min_int((int)high.z, grid->rows - 2);
    int level = 0;
    while (max_int(x1 - x0, z1 - z0) >> (RANGE_BLOCK_SHIFT + level) >= BLOCKS_ACROSS) {
        level++;
    }
    int shift = RANGE_BLOCK_SHIFT + level, columns = range_blocks(grid->columns, level);
    HeightRange range = {INFINITY, -INFINITY};
    for (int z = z0 >> shift; z <= z1 >> shift; z++) {
        for (int x = x0 >> shift; x <= x1 >> shift; x++) {
            range = height_range_union(range, terrain->block_ranges[level][z * columns + x]);
        }
    }
    return range;
}

static HeightRange with_place(const Terrain *terrain, HeightRange range, PointXZ place) {
    float height = (float)terrain_height(terrain, place);
    return height_range_union(range, (HeightRange){height, height});
}

// The surface bends only on the lattice's lines, and on every other diagonal.
HeightRange terrain_range_along(const Terrain *terrain, PointXZ from, PointXZ to) {
    static const PointXZ CREASES[] = {{1, 0}, {0, 1}, {0.5, 0.5}, {0.5, -0.5}};
    if (!terrain->hilly) {
        return (HeightRange){0};
    }
    HeightRange range = with_place(terrain, (HeightRange){INFINITY, -INFINITY}, from);
    double step = terrain->inner.grid.step;
    for (const PointXZ *across = CREASES; across < CREASES + 4; across++) {
        double start = (from.x * across->x + from.z * across->z) / step;
        double end = (to.x * across->x + to.z * across->z) / step;
        for (int line = (int)floor(min_real(start, end)) + 1; line < max_real(start, end); line++) {
            double share = (line - start) / (end - start);
            range = with_place(terrain, range,
                               (PointXZ){lerp(from.x, to.x, share), lerp(from.z, to.z, share)});
        }
    }
    return with_place(terrain, range, to);
}

static double clearance_at(const Terrain *terrain, Vec3 origin, Vec3 direction, double distance) {
    Vec3 point = vec3_add(origin, vec3_scale(direction, distance));
    return point.y - terrain_height(terrain, (PointXZ){point.x, point.z});
}

// Steps as far as the steepest slope allows, and then bisects the step that went under.
static double march(const Terrain *terrain, Vec3 origin, Vec3 direction, double from, double to) {
    enum { BISECTIONS = 40 };
    double closing = terrain->steepest * hypot(direction.x, direction.z) - direction.y;
    double gap = clearance_at(terrain, origin, direction, from);
    while (from < to && closing > 0) {
        double next = min_real(from + max_real(gap / closing, terrain->inner.grid.step / 16), to);
        double next_gap = clearance_at(terrain, origin, direction, next);
        if (gap >= 0 && next_gap < 0) {
            for (int i = 0; i < BISECTIONS; i++) {
                double middle = (from + next) / 2;
                *(clearance_at(terrain, origin, direction, middle) < 0 ? &next : &from) = middle;
            }
            return from;
        }
        from = next;
        gap = next_gap;
    }
    return INFINITY;
}

double terrain_ray_distance(const Terrain *terrain, Vec3 origin, Vec3 direction, double reach) {
    const HeightRange range = terrain->range;
    const HeightGrid *grid = &terrain->outer.grid;
    double to_plain =
        direction.y < 0 && origin.y >= range.low ? (origin.y - range.low) / -direction.y : INFINITY;
    double distance = to_plain;
    if (range.low < range.high) {
        double length = min_real(min_real(reach, to_plain), 1e12), shares[2] = {0, 1};
        Vec3 end = vec3_add(origin, vec3_scale(direction, length));
        keep_between(origin.x, end.x, grid->x, grid->x + (grid->columns - 1) * grid->step, shares);
        keep_between(origin.z, end.z, grid->z, grid->z + (grid->rows - 1) * grid->step, shares);
        keep_between(origin.y, end.y, range.low - 1, range.high + 1, shares);
        distance = min_real(
            march(terrain, origin, direction, shares[0] * length, shares[1] * length), to_plain);
    }
    return distance <= reach ? distance : INFINITY;
}
