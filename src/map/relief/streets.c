// Cut and fill. Each street gets a smooth profile within the gradient of its class, shared at
// junctions, and the ground is drawn to it, level across.
#include "base/convex.h"
#include "base/hash.h"
#include "map/cover.h"
#include "map/relief/stages.h"

#include <assert.h>
#include <stdlib.h>

typedef struct GradeNode {
    PointXZ at; // in steps of the grid
    float land, height;
    float below, above; // the envelopes that keep to the gradients
    float pull, links;
} GradeNode;

typedef struct GradeLink {
    int from, to;
    float rise;       // the most, in metres
    float half_width; // in steps
} GradeLink;

typedef struct Grading {
    HeightGrid *grid;
    ARRAY(GradeNode) nodes;
    ARRAY(GradeLink) links;
    int *slots; // a hash table of the nodes at the lines' own points, from 1
    size_t slot_count;
} Grading;

// 0 for what only follows the ground.
static double steepest_gradient(LineTraits traits) {
    return traits.bridge                  ? 0
           : traits.kind == LINE_RAIL     ? 0.035
           : traits.kind == LINE_MOTORWAY ? 0.06
           : traits.kind == LINE_TRAM     ? 0.1
           : traits.kind == LINE_STREET   ? 0.13
           : traits.kind == LINE_LANE     ? 0.15
                                          : 0;
}

// Negative when memory runs out.
static int add_node(Grading *grading, PointXZ at) {
    return array_push(&grading->nodes, (GradeNode){.at = at}) ? (int)grading->nodes.count - 1 : -1;
}

static int shared_node(Grading *grading, MapPoint point) {
    PointXZ at = on_grid(grading->grid, point);
    for (size_t slot = mix((uint32_t)point.x, (uint32_t)point.z) % grading->slot_count;;
         slot = (slot + 1) % grading->slot_count) {
        int node = grading->slots[slot] - 1;
        if (node < 0) {
            node = add_node(grading, at);
            grading->slots[slot] = node + 1;
            return node;
        }
        assert(grading->nodes.items);
        if (grading->nodes.items[node].at.x == at.x && grading->nodes.items[node].at.z == at.z) {
            return node;
        }
    }
}

static bool add_line(Grading *grading, MapPath path, LineTraits traits) {
    static const double LINK_STEPS = 2;
    const HeightGrid *grid = grading->grid;
    int from = shared_node(grading, path.points[0]);
    for (uint32_t i = 1; from >= 0 && i < path.count; i++) {
        PointXZ start = on_grid(grid, path.points[i - 1]);
        PointXZ step = xz_sub(on_grid(grid, path.points[i]), start);
        int parts = 1 + (int)(xz_length(step) / LINK_STEPS);
        GradeLink link = {
            .rise = (float)(steepest_gradient(traits) * xz_length(step) * grid->step / parts),
            .half_width = (float)(half_width(traits, true) / MM / grid->step)};
        for (int part = 1; from >= 0 && part <= parts; part++) {
            link.from = from;
            link.to = part < parts ? add_node(grading, xz_step(start, step, (double)part / parts))
                                   : shared_node(grading, path.points[i]);
            from = link.to >= 0 && array_push(&grading->links, link) ? link.to : -1;
        }
    }
    return from >= 0;
}

static void smooth_profiles(const Grading *grading, int passes) {
    GradeNode *nodes = grading->nodes.items;
    for (int pass = 0; pass < passes; pass++) {
        for (size_t i = 0; i < grading->links.count; i++) {
            GradeLink link = grading->links.items[i];
            float weight = 1 / (link.rise + 0.05F); // so short links count most
            float pull = weight * (nodes[link.to].height - nodes[link.from].height);
            nodes[link.from].pull += pull;
            nodes[link.to].pull -= pull;
            nodes[link.from].links += weight;
            nodes[link.to].links += weight;
        }
        for (GradeNode *node = nodes; node < nodes + grading->nodes.count; node++) {
            node->height += node->links > 0 ? node->pull / (2 * node->links) : 0;
            node->pull = node->links = 0;
        }
    }
}

static bool limit_link(const GradeNode *from, GradeNode *to, float rise) {
    static const float SLACK = 0.005F;
    bool steep = to->below > from->below + rise + SLACK,
         sunk = to->above < from->above - rise - SLACK;
    to->below = steep ? from->below + rise : to->below;
    to->above = sunk ? from->above - rise : to->above;
    return steep || sunk;
}

// Midway between the nearest profiles above and below that keep to the gradients, so that cut and
// fill balance. Where that would take too much of either, the land wins.
static void limit_gradients(const Grading *grading) {
    enum { MOST_SWEEPS = 40, DEEPEST_CUT = 12 };
    GradeNode *nodes = grading->nodes.items, *end = nodes + grading->nodes.count;
    for (GradeNode *node = nodes; node < end; node++) {
        node->below = node->above = node->height;
    }
    bool changed = true;
    for (int sweep = 0; changed && sweep < MOST_SWEEPS; sweep++) {
        changed = false;
        for (size_t i = 0, count = grading->links.count; i < count; i++) {
            GradeLink on = grading->links.items[i], back = grading->links.items[count - 1 - i];
            changed |= limit_link(&nodes[on.from], &nodes[on.to], on.rise);
            changed |= limit_link(&nodes[back.to], &nodes[back.from], back.rise);
        }
    }
    for (GradeNode *node = nodes; node < end; node++) {
        node->height = (float)clamp_real((node->below + node->above) / 2, node->land - DEEPEST_CUT,
                                         node->land + DEEPEST_CUT);
    }
}

// What the streets near a post want of it.
typedef struct Earthwork {
    float weighted_heights, weights, share;
} Earthwork;

// All corners of the cells under a street take its height. A bank leads back to the land.
static void stamp_link(const Grading *grading, GradeLink link, Earthwork *works) {
    static const double SHOULDER_STEPS = 0.6, BANK_RUN = 1.5, WIDEST_BANK_STEPS = 2;
    const HeightGrid *grid = grading->grid;
    const GradeNode *from = &grading->nodes.items[link.from], *to = &grading->nodes.items[link.to];
    double level = link.half_width + SHOULDER_STEPS;
    double bank =
        clamp_real(fabsf(from->height - from->land) * BANK_RUN / grid->step, 1, WIDEST_BANK_STEPS);
    PointXZ low = xz_min(from->at, to->at), high = xz_max(from->at, to->at);
    PointXZ step = xz_sub(to->at, from->at);
    double reach = level + bank, per_square = 1 / (xz_dot(step, step) + 1e-9);
    for (int row = max_int((int)ceil(low.z - reach), 0); row <= high.z + reach && row < grid->rows;
         row++) {
        for (int column = max_int((int)ceil(low.x - reach), 0);
             column <= high.x + reach && column < grid->columns; column++) {
            PointXZ offset = xz_sub((PointXZ){column, row}, from->at);
            double along = clamp_real(xz_dot(offset, step) * per_square, 0, 1);
            double away = xz_length(xz_step(offset, step, -along));
            double share = smoothstep(reach, level, away), nearness = 1 / (0.6 + away * away);
            double weight = share * nearness * nearness * nearness;
            Earthwork *work = &works[row * grid->columns + column];
            work->weighted_heights += (float)(weight * lerp(from->height, to->height, along));
            work->weights += (float)weight;
            work->share = (float)max_real(work->share, share);
        }
    }
}

// Streets that share posts pull at each other, so it takes a few rounds for them to agree.
static void grade(const Grading *grading, const uint8_t *water, Earthwork *works) {
    enum { ROUNDS = 4, SMOOTHING_PASSES = 4 };
    const HeightGrid *grid = grading->grid;
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < grading->nodes.count; i++) {
            GradeNode *node = &grading->nodes.items[i];
            node->height = height_grid_at(grid, grid->x + node->at.x * grid->step,
                                          grid->z + node->at.z * grid->step);
            node->land = round == 0 ? node->height : node->land;
        }
        smooth_profiles(grading, SMOOTHING_PASSES);
        limit_gradients(grading);
        for (size_t i = 0; i < grading->links.count; i++) {
            stamp_link(grading, grading->links.items[i], works);
        }
        for (int post = 0; post < post_total(grid); post++) {
            Earthwork *work = &works[post];
            if (work->weights > 0 && !water[post]) {
                grid->heights[post] = (float)lerp(
                    grid->heights[post], work->weighted_heights / work->weights, work->share);
            }
            *work = (Earthwork){0};
        }
    }
}

bool grade_streets(Map *map) {
    TerrainLayer *layer = &map->terrain.inner;
    Grading grading = {&layer->grid, .slot_count = 1};
    for (size_t i = 0; i < map->lines.count; i++) {
        grading.slot_count += 2 * (size_t)map_path(map, map->lines.items[i].path).count;
    }
    grading.slots = calloc(grading.slot_count, sizeof *grading.slots);
    Earthwork *works = calloc((size_t)post_total(&layer->grid), sizeof *works);
    bool ok = grading.slots && works;
    for (size_t i = 0; ok && i < map->lines.count; i++) {
        const MapLine *line = &map->lines.items[i];
        ok = steepest_gradient(line->traits) == 0 ||
             add_line(&grading, map_path(map, line->path), line->traits);
    }
    if (ok) {
        grade(&grading, layer->water, works);
    }
    free(works);
    free(grading.slots);
    array_free(&grading.nodes);
    array_free(&grading.links);
    return ok;
}
