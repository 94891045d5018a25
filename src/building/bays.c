#include "building/bays.h"

enum {
    SHORTEST_BAY_CM = 170,  // that has room for a window
    LOWEST_STOREY_CM = 180, // the same
};

Stack footprint_stack(const Footprint *footprint, const Style *style) {
    if (footprint->canopy) {
        int bottom = footprint_bottom(footprint);
        return (Stack){bottom, CELL_CM, {0, 0}, footprint->eaves - bottom};
    }
    double storey = footprint_storey_height(footprint, style);
    int first = footprint->underside >= storey;
    Stack stack = {.origin = (int)(footprint->underside - first * storey),
                   .storeys = {first, first + footprint->storeys},
                   .parapet = footprint_parapet(footprint, style)};
    stack.storey_cm = (double)(footprint->eaves - stack.origin) * CELL_CM /
                      (stack.storeys.end * CELL_CM + stack.parapet);
    return stack;
}

int stack_cut(const Stack *stack, int storey_limit) {
    return storey_limit > 0 ? storey_limit - (int)lround(stack->origin / stack->storey_cm)
                            : NO_STOREY_LIMIT;
}

int edge_bays(const Polygon *polygon, uint32_t edge) {
    double length = xz_length(edge_step(polygon, edge));
    return length > 0 ? max_int((int)(length / CELL_CM + 0.5), 1) : 0;
}

int entrance_bay(const Footprint *footprint) {
    int bays = edge_bays(&footprint->polygon, (uint32_t)footprint->entrance_edge);
    return clamp_int(bays / 2 + footprint->entrance_shift, 0, max_int(bays - 1, 0));
}

PointXZ entrance_point(const Footprint *footprint) {
    const Polygon *polygon = &footprint->polygon;
    uint32_t edge = (uint32_t)footprint->entrance_edge;
    PointXZ cm = xz_step(xz_of(polygon->points[edge]), edge_step(polygon, edge),
                         (entrance_bay(footprint) + 0.5) / max_int(edge_bays(polygon, edge), 1));
    return (PointXZ){cm.x / 100, cm.z / 100};
}

bool find_intrusion(const Polygon *polygon, uint32_t edge, PointXZ origin, PointXZ along,
                    double depth, Intrusion *intrusion) {
    PointXZ from = xz_sub(xz_of(polygon->points[edge]), origin);
    PointXZ to = xz_sub(xz_of(polygon->points[polygon_next(polygon, edge)]), origin);
    double start = xz_dot(xz_left(along), from), end = xz_dot(xz_left(along), to);
    if (max_real(start, end) <= 0 || min_real(start, end) >= depth) {
        return false;
    }
    double shares[2] = {0, 1};
    keep_between(start, end, 0, depth, shares);
    double a = lerp(xz_dot(along, from), xz_dot(along, to), shares[0]);
    double b = lerp(xz_dot(along, from), xz_dot(along, to), shares[1]);
    *intrusion = (Intrusion){min_real(a, b), max_real(a, b)};
    return true;
}

// Thin parts and sharp corners have no room behind the wall for an opening's reveals.
static uint64_t cramped_bays(const Polygon *polygon, const BayRun *run, int opening) {
    PointXZ origin = xz_of(run->from), along = xz_unit(xz_sub(xz_of(run->to), origin));
    double bay = CELL_CM * run->stretch, half = (opening / 2.0 + 2) / CELL_CM;
    uint64_t cramped = 0;
    for (uint32_t edge = 0; edge < polygon_point_count(polygon); edge++) {
        Intrusion near_by;
        if (edge != run->edge &&
            find_intrusion(polygon, edge, origin, along, GLASS_DEPTH_CM + 1, &near_by)) {
            Span bays = {(int)clamp_real(ceil(near_by.left / bay - 0.5 - half), 0, MOST_BAYS),
                         (int)clamp_real(floor(near_by.right / bay + 0.5 + half), 0, MOST_BAYS)};
            cramped |= bays.first < bays.end ? span_mask(bays) : 0;
        }
    }
    return cramped;
}

static void find_openings(const Footprint *footprint, const Style *style, const Stack *stack,
                          int first_bay, bool flat, BayRun *run) {
    int party = footprint->party_heights ? footprint->party_heights[run->edge] : 0;
    double blind = ceil((party - stack->origin) / stack->storey_cm -
                        (CELL_CM - max_int(style->window.height, style->ground_window.height)) /
                            (2.0 * CELL_CM));
    run->first_glazed = (int)clamp_real(blind, stack->storeys.first, stack->storeys.end);
    if (run->bays == 0 || stack->storey_cm < LOWEST_STOREY_CM) {
        return;
    }
    uint64_t bays = span_mask((Span){0, run->bays});
    int door =
        (int32_t)run->edge == footprint->entrance_edge ? entrance_bay(footprint) - first_bay : -1;
    if (!flat && (bit_at(bays, door) || run->first_glazed < stack->storeys.end)) {
        bays &= ~cramped_bays(&footprint->polygon, run,
                              max_int(style->window.width, style->ground_window.width));
    }
    run->windows = bays & footprint->windows * UINT64_C(0x0101010101010101);
    if (bit_at(bays, door) && party == 0 && footprint->underside == 0) {
        run->doors = UINT64_C(1) << door;
    }
}

static PointCm point_along(PointCm from, PointXZ step, double share) {
    return (PointCm){from.x + (int)lround(step.x * share), from.z + (int)lround(step.z * share)};
}

BayRun bay_run(const Footprint *footprint, const Style *style, const Stack *stack, uint32_t edge,
               int first_bay, bool flat) {
    const Polygon *polygon = &footprint->polygon;
    PointXZ step = edge_step(polygon, edge);
    double length = xz_length(step);
    int bays = edge_bays(polygon, edge), end = min_int(first_bay + MOST_BAYS, bays);
    const double shares[] = {(double)first_bay / bays, (double)end / bays};
    BayRun run = {
        .edge = edge,
        .from = point_along(polygon->points[edge], step, shares[0]),
        .to = point_along(polygon->points[edge], step, shares[1]),
        .starts_edge = first_bay == 0,
        .ends_edge = end == bays,
        .bays = length < SHORTEST_BAY_CM ? 0 : end - first_bay,
    };
    run.length = run.bays > 0 ? run.bays * CELL_CM : (int)(length + 0.5);
    run.stretch = (float)(xz_length(xz_sub(xz_of(run.to), xz_of(run.from))) / run.length);
    for (size_t i = 0; footprint->ground_heights && i < COUNT_OF(shares); i++) {
        const int32_t *ends = footprint->ground_heights + 2 * (size_t)edge;
        run.ground[i] = (lerp(ends[0], ends[1], shares[i]) - stack->origin) / stack->storey_cm;
    }
    find_openings(footprint, style, stack, first_bay, flat, &run);
    return run;
}

uint64_t bays_in_the_open(const BayRun *run, const Style *style, int row) {
    double sill = row + (CELL_CM - style_opening(style, row == 0).height) / (2.0 * CELL_CM);
    if (max_real(run->ground[0], run->ground[1]) <= sill) {
        return UINT64_MAX;
    }
    uint64_t open = 0;
    bool rises = run->ground[1] > run->ground[0];
    for (int bay = 0; bay < run->bays; bay++) {
        double share = (double)(bay + rises) / run->bays;
        open |= (uint64_t)(lerp(run->ground[0], run->ground[1], share) <= sill) << bay;
    }
    return open;
}

uint64_t row_windows(const BayRun *run, const Footprint *footprint, const Style *style, int row) {
    return row < run->first_glazed
               ? 0
               : run->windows & ~row_doors(run, footprint, row) & bays_in_the_open(run, style, row);
}
