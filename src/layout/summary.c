#include "layout/summary.h"

#include <assert.h>

static TintedMaterial blend(TintedMaterial a, TintedMaterial b, float share_of_b) {
    TintedMaterial tinted = share_of_b > 0.5F ? b : a;
    for (int i = 0; i < 3; i++) {
        tinted.tint[i] = (uint8_t)(lerp(a.tint[i], b.tint[i], share_of_b) + 0.49);
    }
    return tinted;
}

BuiltUp built_up_sum(BuiltUp a, BuiltUp b) {
    float area = a.area + b.area, volume = a.volume + b.volume;
    return (BuiltUp){.top = a.top > b.top ? a.top : b.top,
                     .overhang = a.overhang > b.overhang ? a.overhang : b.overhang,
                     .revision = a.revision + b.revision,
                     .count = a.count + b.count,
                     .area = area,
                     .volume = volume,
                     .walls = blend(a.walls, b.walls, volume > 0 ? b.volume / volume : 0),
                     .roofs = blend(a.roofs, b.roofs, area > 0 ? b.area / area : 0)};
}

BuiltUp built_up_of(const Building *building) {
    enum { TILE_METRES = TILE_CELLS * CELL_METRES };
    Bounds bounds = building_bounds(building);
    int x = building->lot.x / TILE_CELLS * TILE_METRES;
    int z = building->lot.z / TILE_CELLS * TILE_METRES;
    double overhang = max_real(max_real(x - bounds.min.x, bounds.max.x - x - TILE_METRES),
                               max_real(z - bounds.min.z, bounds.max.z - z - TILE_METRES));
    BuiltUp built = {.top = (float)(building_stature(building) + 0.01),
                     .overhang = (float)max_real(overhang + 0.01, 0),
                     .count = 1};
    ProxyBox boxes[MAX_PROXY_BOXES];
    for (int i = building_proxy(building, NO_STOREY_LIMIT, boxes); i-- > 0;) {
        const ProxyBox *box = &boxes[i];
        if (!box->on_roof) {
            built.area += box->width * box->depth;
            built.volume += box->width * box->depth * (box->top + box->rise / 2 - box->bottom);
            built.walls =
                (TintedMaterial){box->wall, .tint = {box->tint[0], box->tint[1], box->tint[2]}};
            built.roofs = (TintedMaterial){
                box->roof, .tint = {box->roof_tint[0], box->roof_tint[1], box->roof_tint[2]}};
        }
    }
    return built;
}

static int squares_across(int tiles, int level) {
    return ((tiles - 1) >> level) + 1;
}

bool pyramid_init(BuiltUpPyramid *pyramid, int columns, int rows) {
    *pyramid = (BuiltUpPyramid){.columns = columns, .rows = rows};
    size_t total = 0;
    for (size_t count = 0; count != 1; pyramid->levels++) {
        assert(pyramid->levels < MAX_PYRAMID_LEVELS);
        count = (size_t)squares_across(columns, pyramid->levels) *
                (size_t)squares_across(rows, pyramid->levels);
        pyramid->starts[pyramid->levels] = total;
        total += count;
    }
    pyramid->nodes = calloc(total, sizeof *pyramid->nodes);
    return pyramid->nodes != NULL;
}

void pyramid_free(BuiltUpPyramid *pyramid) {
    free(pyramid->nodes);
    *pyramid = (BuiltUpPyramid){0};
}

// NULL beyond the city.
static BuiltUp *node_at(const BuiltUpPyramid *pyramid, int level, int x, int z) {
    int columns = squares_across(pyramid->columns, level);
    if (x < 0 || z < 0 || x >= columns || z >= squares_across(pyramid->rows, level)) {
        return NULL;
    }
    return &pyramid->nodes[pyramid->starts[level] + (size_t)z * (size_t)columns + (size_t)x];
}

void pyramid_set(BuiltUpPyramid *pyramid, int tile_x, int tile_z, BuiltUp built) {
    for (int level = 0; level < pyramid->levels; level++) {
        int x = tile_x >> level, z = tile_z >> level;
        BuiltUp *node = node_at(pyramid, level, x, z);
        assert(node);
        *node = built;
        built = (BuiltUp){0};
        for (int i = 0; i < 4; i++) {
            const BuiltUp *sibling = node_at(pyramid, level, (x & ~1) + i % 2, (z & ~1) + i / 2);
            built = sibling && (sibling->top > 0 || sibling->revision)
                        ? built_up_sum(built, *sibling)
                        : built;
        }
    }
}

BuiltUp pyramid_get(const BuiltUpPyramid *pyramid, TileSquare square) {
    if (!pyramid->nodes) {
        return (BuiltUp){0};
    }
    int level = min_int(__builtin_ctz((unsigned)square.side), pyramid->levels - 1);
    const BuiltUp *node = node_at(pyramid, level, square.x >> level, square.z >> level);
    return node ? *node : (BuiltUp){0};
}
