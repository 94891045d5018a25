// The sea is at 0, a lake is level, and a river falls one way.
#include "map/relief/stages.h"

#include <math.h>
#include <stdlib.h>

// Of a post. Where waters meet, the later one counts.
enum { DRY, RIVER, LAKE, SEA };

typedef ARRAY(int) PostList;

typedef struct WaterBodies {
    HeightGrid *grid;
    uint8_t *kinds;
    int *distances; // in steps from where the last flood began; -1 where none has been
    PostList body;  // what it reached, nearest first
} WaterBodies;

static void mark(const WaterBodies *survey, int column, int row, uint8_t kind) {
    const HeightGrid *grid = survey->grid;
    if (column >= 0 && row >= 0 && column < grid->columns && row < grid->rows) {
        uint8_t *own = &survey->kinds[row * grid->columns + column];
        *own = kind > *own ? kind : *own;
    }
}

typedef struct RowCrossing {
    int row;
    double column;
} RowCrossing;

typedef ARRAY(RowCrossing) RowCrossings;

static int in_reading_order(const void *first, const void *second) {
    const RowCrossing *a = first, *b = second;
    return a->row != b->row ? a->row - b->row : (a->column > b->column) - (a->column < b->column);
}

// Every corner of the cells along a shore is water too, so that no water lies on a slope.
static bool trace_shore(const WaterBodies *survey, PointXZ from, PointXZ to, uint8_t kind,
                        RowCrossings *crossings) {
    int samples = 1 + (int)(4 * max_real(fabs(to.x - from.x), fabs(to.z - from.z)));
    for (int i = 0; i < 4 * samples; i++) {
        int sample = i / 4;
        double share = (double)sample / samples;
        mark(survey, (int)floor(lerp(from.x, to.x, share)) + i % 2,
             (int)floor(lerp(from.z, to.z, share)) + i / 2 % 2, kind);
    }
    for (int row = (int)ceil(min_real(from.z, to.z)); row < max_real(from.z, to.z); row++) {
        RowCrossing crossing = {row, lerp(from.x, to.x, (row - from.z) / (to.z - from.z))};
        if (!array_push(crossings, crossing)) {
            return false;
        }
    }
    return true;
}

static bool mark_area(const WaterBodies *survey, const Map *map, const MapArea *area) {
    uint8_t kind = area->water == WATER_SEA ? SEA : area->water == WATER_FLOWING ? RIVER : LAKE;
    RowCrossings crossings = {0};
    bool ok = true;
    for (uint32_t ring = 0; ring < area->polygon.ring_count; ring++) {
        MapPath path = map_path(map, area->polygon.first_ring + ring);
        for (uint32_t i = 0; ok && i < path.count; i++) {
            ok = trace_shore(survey, on_grid(survey->grid, path.points[i]),
                             on_grid(survey->grid, path.points[(i + 1) % path.count]), kind,
                             &crossings);
        }
    }
    if (ok && crossings.count > 0) {
        qsort(crossings.items, crossings.count, sizeof(RowCrossing), in_reading_order);
    }
    for (size_t i = 0; ok && i + 1 < crossings.count; i += 2) {
        const RowCrossing *span = &crossings.items[i];
        for (int column = (int)ceil(span[0].column); column < span[1].column; column++) {
            mark(survey, column, span->row, kind);
        }
    }
    array_free(&crossings);
    return ok;
}

// Breadth first, through water of one kind.
static bool flood(WaterBodies *survey, int start) {
    survey->body.count = 0;
    survey->distances[start] = 0;
    bool ok = array_push(&survey->body, start);
    for (size_t i = 0; ok && i < survey->body.count; i++) {
        for (int side = 0, post = survey->body.items[i]; ok && side < 4; side++) {
            int next = post_beside(survey->grid, post, side);
            if (next >= 0 && survey->kinds[next] == survey->kinds[start] &&
                survey->distances[next] < 0) {
                survey->distances[next] = survey->distances[post] + 1;
                ok = array_push(&survey->body, next);
            }
        }
    }
    return ok;
}

static bool flood_again(WaterBodies *survey, int start) {
    for (size_t i = 0; i < survey->body.count; i++) {
        survey->distances[survey->body.items[i]] = -1;
    }
    return flood(survey, start);
}

static int by_height(const void *first, const void *second) {
    float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

// At its commonest height: the middle of the closest third of them.
static void level_lake(const WaterBodies *survey) {
    enum { MOST_SAMPLES = 4096 };
    float samples[MOST_SAMPLES];
    size_t count = 0, best = 0;
    for (size_t i = 0; i < survey->body.count; i += 1 + survey->body.count / MOST_SAMPLES) {
        samples[count++] = survey->grid->heights[survey->body.items[i]];
    }
    qsort(samples, count, sizeof *samples, by_height);
    for (size_t i = 0; i + count / 3 < count; i++) {
        best = samples[i + count / 3] - samples[i] < samples[best + count / 3] - samples[best]
                   ? i
                   : best;
    }
    for (size_t i = 0; i < survey->body.count; i++) {
        survey->grid->heights[survey->body.items[i]] = samples[best + count / 6];
    }
}

// The level water beside a post, or INFINITY.
static float still_water_beside(const WaterBodies *survey, int post) {
    float level = INFINITY;
    for (int side = 0; side < 4; side++) {
        int next = post_beside(survey->grid, post, side);
        if (next >= 0 && survey->kinds[next] > RIVER) {
            level = fminf(level, survey->grid->heights[next]);
        }
    }
    return level;
}

// Where it meets the sea, or else the end that lies lower. Floods the river from there.
static bool flood_from_mouth(WaterBodies *survey) {
    for (size_t i = 0; i < survey->body.count; i++) {
        for (int side = 0; side < 4; side++) {
            int next = post_beside(survey->grid, survey->body.items[i], side);
            if (next >= 0 && survey->kinds[next] == SEA) {
                return flood_again(survey, survey->body.items[i]);
            }
        }
    }
    if (!flood_again(survey, survey->body.items[survey->body.count - 1])) {
        return false;
    }
    size_t count = survey->body.count;
    double rise = 0;
    for (size_t i = 0; i <= count / 4; i++) {
        rise += survey->grid->heights[survey->body.items[count - 1 - i]] -
                survey->grid->heights[survey->body.items[i]];
    }
    return rise >= 0 || flood_again(survey, survey->body.items[count - 1]);
}

// A connected part of a river, all about as far from its mouth.
typedef struct RiverStretch {
    int downstream; // the stretch that it flows into
    float level;    // at its upper end
} RiverStretch;

typedef struct RiverTree {
    ARRAY(RiverStretch) stretches; // each after the one that it flows into
    PostList pending;
    int *stretch_of; // for each post, from 1
    int steps;       // the length of a stretch
} RiverTree;

// Its level is its lowest height, since a file's pixels take in the banks.
static bool gather_stretch(const WaterBodies *survey, RiverTree *tree, int first) {
    int own = (int)tree->stretches.count, band = survey->distances[first] / tree->steps;
    RiverStretch stretch = {own, INFINITY};
    tree->stretch_of[first] = own + 1;
    bool ok = array_push(&tree->pending, first);
    while (ok && tree->pending.count > 0) {
        int post = tree->pending.items[--tree->pending.count];
        stretch.level = fminf(stretch.level, survey->grid->heights[post]);
        for (int side = 0; ok && side < 4; side++) {
            int next = post_beside(survey->grid, post, side);
            if (next < 0 || survey->kinds[next] != RIVER) {
                continue;
            }
            if (tree->stretch_of[next]) {
                stretch.downstream = min_int(stretch.downstream, tree->stretch_of[next] - 1);
            } else if (survey->distances[next] / tree->steps == band) {
                tree->stretch_of[next] = own + 1;
                ok = array_push(&tree->pending, next);
            }
        }
    }
    return ok && array_push(&tree->stretches, stretch);
}

// No stretch is higher than any upstream of it, or lower than the water at the mouth.
static bool level_river(WaterBodies *survey, RiverTree *tree) {
    tree->stretches.count = 0;
    bool ok = flood_from_mouth(survey);
    for (size_t i = 0; ok && i < survey->body.count; i++) {
        int post = survey->body.items[i];
        ok = tree->stretch_of[post] || gather_stretch(survey, tree, post);
    }
    if (!ok) {
        return false;
    }
    RiverStretch *stretches = tree->stretches.items;
    for (size_t i = tree->stretches.count; i-- > 0;) {
        float *below = &stretches[stretches[i].downstream].level;
        *below = fminf(*below, stretches[i].level);
    }
    float mouth = still_water_beside(survey, survey->body.items[0]);
    stretches[0].level = mouth < INFINITY ? mouth : stretches[0].level;
    for (size_t i = 0; i < survey->body.count; i++) {
        int post = survey->body.items[i];
        const RiverStretch *own = &stretches[tree->stretch_of[post] - 1];
        double share = (double)(survey->distances[post] % tree->steps) / tree->steps;
        survey->grid->heights[post] = fmaxf(
            (float)lerp(stretches[own->downstream].level, own->level, share), stretches[0].level);
    }
    return true;
}

static bool level_bodies(WaterBodies *survey) {
    static const double STRETCH_METRES = 150;
    int posts = post_total(survey->grid);
    RiverTree tree = {.stretch_of = calloc((size_t)posts, sizeof(int)),
                      .steps = max_int((int)(STRETCH_METRES / survey->grid->step), 2)};
    bool ok = tree.stretch_of != NULL;
    for (int post = 0; post < posts; post++) {
        survey->distances[post] = -1;
        survey->grid->heights[post] = survey->kinds[post] == SEA ? 0 : survey->grid->heights[post];
    }
    for (int kind = LAKE; kind >= RIVER; kind--) {
        for (int post = 0; ok && post < posts; post++) {
            if (survey->kinds[post] == kind && survey->distances[post] < 0) {
                ok = flood(survey, post) && (kind == LAKE || level_river(survey, &tree));
                if (ok && kind == LAKE) {
                    level_lake(survey);
                }
            }
        }
    }
    free(tree.stretch_of);
    array_free(&tree.stretches);
    array_free(&tree.pending);
    return ok;
}

bool level_waters(Map *map) {
    TerrainLayer *layer = &map->terrain.inner;
    WaterBodies survey = {&layer->grid, layer->water,
                          .distances = malloc((size_t)post_total(&layer->grid) * sizeof(int))};
    bool ok = survey.distances != NULL;
    for (size_t i = 0; ok && i < map->areas.count; i++) {
        const MapArea *area = &map->areas.items[i];
        ok = area->kind != AREA_WATER || mark_area(&survey, map, area);
    }
    ok = ok && level_bodies(&survey);
    for (int post = 0; post < post_total(&layer->grid); post++) {
        layer->water[post] = layer->water[post] == DRY ? 0 : UINT8_MAX;
    }
    free(survey.distances);
    array_free(&survey.body);
    return ok;
}
