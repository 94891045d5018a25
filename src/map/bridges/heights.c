// Every rule is a difference constraint between two nodes: gradients along ways, clearances where
// they cross, and ties between decks that lie side by side.
#include "map/bridges/bridges.h"
#include "map/bridges/constraints.h"

#include <string.h>

static const double PATH_CLEARANCE = 2.5, SPARE = 0.25;
static const double STEEPEST_DECK = 0.115, STEEPEST_RAMP = 0.19, STEEPEST_STEPS = 0.8;
static const double WIDEST_HALF = 16, LONGEST_REACH = 30;

typedef struct RuleMaker {
    const WayHeights *heights;
    const WayGraph *graph;
    HeightConstraints constraints;
    const WayEdge *deck; // in hand
    bool failed;
} RuleMaker;

static void add_rule(RuleMaker *maker, uint32_t from, uint32_t to, double drop, double most_drop) {
    HeightConstraint rule = {from, to, (float)drop, (float)max_real(drop, most_drop)};
    maker->failed |= from != to && !array_push(&maker->constraints, rule);
}

static double usual_gradient(const LineTraits *traits) {
    switch (traits->kind) {
    case LINE_RAIL:
        return 0.035;
    case LINE_MOTORWAY:
        return 0.055;
    case LINE_TRAM:
    case LINE_STREET:
        return 0.07;
    default:
        return traits->steps ? 0.5 : 0.09;
    }
}

// A ramp may always fall faster than the ground does, or it would never come down. A deck may be as
// steep as the line between its two ends.
static void add_gradient(RuleMaker *maker, const WayEdge *edge, double end_to_end) {
    const LineTraits *traits = edge_traits(maker->graph, edge);
    const float *ground = maker->heights->ground;
    double usual = usual_gradient(traits);
    for (int back = 0; back < 2; back++) {
        uint32_t from = back ? edge->to : edge->from, to = back ? edge->from : edge->to;
        if (is_span(traits)) {
            double steepest = traits->steps ? STEEPEST_STEPS : STEEPEST_DECK;
            add_rule(maker, from, to, edge->length * clamp_real(end_to_end, usual, steepest),
                     edge->length * steepest);
        } else {
            double fall = max_real(ground[from] - ground[to], 0);
            double steepest = is_road(traits->kind) ? STEEPEST_RAMP : STEEPEST_STEPS;
            add_rule(maker, from, to,
                     max_real(edge->length * usual, fall + edge->length * usual / 2),
                     edge->length * steepest);
        }
    }
}

// A bridge that gives no layer is above the ground.
static int layer_of_way(const LineTraits *traits) {
    return 2 * traits->layer + (!is_span(traits) ? 0 : traits->layer == 0 ? 2 : 1);
}

// Exactly, as the edges of one straight way would otherwise seem to cross.
static bool lies_left(const WayGraph *graph, const WayEdge *edge, uint32_t node) {
    const MapPoint *at = graph->nodes.items;
    return orientation((PointCm){at[edge->from].x, at[edge->from].z},
                       (PointCm){at[edge->to].x, at[edge->to].z},
                       (PointCm){at[node].x, at[node].z}) > 0;
}

static bool edges_cross(const WayGraph *graph, const WayEdge *a, const WayEdge *b) {
    return lies_left(graph, a, b->from) != lies_left(graph, a, b->to) &&
           lies_left(graph, b, a->from) != lies_left(graph, b, a->to) && a->from != b->from &&
           a->from != b->to && a->to != b->from && a->to != b->to;
}

// Each node of one way within `reach` metres along it is kept apart from both ends of the other.
static void keep_apart(RuleMaker *maker, const WayEdge *own, const WayEdge *other, double reach,
                       double drop) {
    for (int way = -1; way <= 1; way += 2) {
        const WayEdge *edge = own;
        for (double gone = 0; edge && gone <= reach; edge = edge_along(maker->graph, edge, way)) {
            for (int end = 0; end < 2; end++) {
                uint32_t node = way > 0 ? edge->to : edge->from,
                         across = end ? other->to : other->from;
                add_rule(maker, own == maker->deck ? across : node,
                         own == maker->deck ? node : across, drop, drop);
            }
            gone += edge->length;
        }
    }
}

// Over the whole of both ways' widths, given the cosine of the angle between them.
static void add_clearance(RuleMaker *maker, const WayEdge *under, double cosine) {
    const WayGraph *graph = maker->graph;
    bool path = edge_traits(graph, under)->kind == LINE_FOOTWAY;
    double drop = -(path ? PATH_CLEARANCE : ROAD_CLEARANCE) - SPARE -
                  deck_depth(edge_traits(graph, maker->deck));
    double upper = edge_half_width(graph, maker->deck), lower = edge_half_width(graph, under);
    double per_metre = cosine < 1 ? 1 / sqrt(1 - cosine * cosine) : 0;
    keep_apart(maker, maker->deck, under,
               min_real((lower + upper * cosine) * per_metre, LONGEST_REACH), drop);
    keep_apart(maker, under, maker->deck, min_real(upper * per_metre, LONGEST_REACH) / 2, drop);
}

static void relate_to_deck(void *context, const WayEdge *other) {
    static const double PARALLEL = 0.95, WIDEST_GAP = 2, CROSSFALL = 0.01;
    RuleMaker *maker = context;
    const WayGraph *graph = maker->graph;
    const WayEdge *deck = maker->deck;
    const LineTraits *own = edge_traits(graph, deck), *traits = edge_traits(graph, other);
    if (other->line == deck->line || traits->pier || traits->kind == LINE_CROSSING) {
        return;
    }
    double cosine = fabs(xz_dot(edge_direction(graph, deck), edge_direction(graph, other)));
    double own_half = edge_half_width(graph, deck), half = edge_half_width(graph, other);
    int above = layer_of_way(own) - layer_of_way(traits);
    if (above > 0 && edges_cross(graph, deck, other)) {
        add_clearance(maker, other, cosine);
    } else if (is_span(traits) && cosine > PARALLEL) {
        PointXZ apart = xz_sub(node_place(graph, other->from), node_place(graph, deck->from));
        double along = fabs(xz_dot(apart, edge_direction(graph, deck)));
        double aside = fabs(xz_dot(apart, xz_left(edge_direction(graph, deck))));
        bool abreast = along <= WAY_EDGE_MM / 2.0 / MM;
        if (abreast && above > 1 && aside < max_real(half, own_half) / 2) { // two storeys
            add_clearance(maker, other, 1);
        } else if (abreast && own->layer == traits->layer && !own->steps && !traits->steps &&
                   aside < half + own_half + WIDEST_GAP) {
            add_rule(maker, other->from, deck->from,
                     usual_gradient(own) * along + CROSSFALL * aside, 100);
        }
    }
}

// A long bridge over water rises from its ends to let boats through.
static void lift_over_water(WayHeights *heights, const WayEdge *first, const WayEdge *end,
                            double length) {
    static const double SHORTEST = 100, HEADROOM = 5, CAMBER = 0.04;
    double gone = 0;
    for (const WayEdge *edge = first; length > SHORTEST && edge < end; edge++) {
        gone += edge->length;
        if (area_at(heights->graph.map, heights->graph.nodes.items[edge->to]) >= AREA_WATER) {
            double lift = min_real(CAMBER * min_real(gone, length - gone), HEADROOM);
            heights->way[edge->to] =
                fmaxf(heights->way[edge->to], heights->ground[edge->to] + (float)lift);
        }
    }
}

static void add_line_rules(RuleMaker *maker, WayHeights *heights, const WayEdge *first,
                           const WayEdge *end) {
    const WayGraph *graph = maker->graph;
    double length = 0;
    for (const WayEdge *edge = first; edge < end; edge++) {
        length += edge->length;
    }
    double end_to_end = fabsf(heights->ground[first->from] - heights->ground[end[-1].to]) / length;
    bool span = is_span(edge_traits(graph, first));
    for (maker->deck = first; maker->deck < end; maker->deck++) {
        add_gradient(maker, maker->deck, end_to_end);
        if (span) {
            double reach = min_real(edge_half_width(graph, first), WIDEST_HALF) + WIDEST_HALF / 2;
            way_graph_visit(graph, edge_middle(graph, maker->deck), reach, relate_to_deck, maker);
        }
    }
    if (span) {
        lift_over_water(heights, first, end, length);
    }
}

typedef struct TautLink {
    uint32_t node, neighbour;
    float weight;
} TautLink;

typedef ARRAY(TautLink) TautLinks;

static int compare_links(const void *a, const void *b) {
    const TautLink *first = a, *second = b;
    return first->node != second->node
               ? (first->node > second->node ? 1 : -1)
               : (first->neighbour > second->neighbour) - (first->neighbour < second->neighbour);
}

// From each node that is off the ground, or that only bridges meet at.
static bool list_links(const WayHeights *heights, TautLinks *links) {
    const WayGraph *graph = &heights->graph;
    const WayEdge *end = graph->edges.items + graph->edges.count;
    uint8_t *spans = calloc(graph->nodes.count, 1); // how many meet there; odd if it is held down
    for (const WayEdge *edge = graph->edges.items; spans && edge < end; edge++) {
        for (int back = 0; back < 2; back++) {
            uint8_t *met = &spans[back ? edge->to : edge->from];
            *met = (uint8_t)(is_span(edge_traits(graph, edge)) ? *met + 2 * (*met < 4) : *met | 1);
        }
    }
    bool listed = spans != NULL;
    for (const WayEdge *edge = graph->edges.items; listed && edge < end; edge++) {
        for (int back = 0; listed && back < 2; back++) {
            uint32_t node = back ? edge->to : edge->from;
            // Steps and paths that climb to a deck do not pull it down or up.
            float pull = edge_traits(graph, edge)->steps ? 0.1F : 1;
            listed = (spans[node] != 4 && node_lift(heights, node) < LEAST_LIFT) ||
                     array_push(links, (TautLink){node, back ? edge->from : edge->to,
                                                  pull / fmaxf(edge->length, 0.5F)});
        }
    }
    free(spans);
    return listed;
}

// No deck sags, and no ramp dips between two: each node rises to the mean of its neighbours. This
// is the obstacle problem, solved by projected successive over-relaxation.
static bool pull_taut(WayHeights *heights) {
    enum { MOST_SWEEPS = 1000 };
    static const double OVER = 1.94, SETTLED = 0.0005;
    TautLinks links = {0};
    size_t bytes = heights->graph.nodes.count * sizeof(float);
    float *least = malloc(bytes), *way = heights->way;
    bool ready = least && list_links(heights, &links);
    if (ready && links.count > 0) {
        memcpy(least, way, bytes);
        qsort(links.items, links.count, sizeof(TautLink), compare_links);
    }
    double moved = ready ? SETTLED : 0;
    for (int sweep = 0; moved >= SETTLED && sweep < MOST_SWEEPS; sweep++) {
        moved = 0;
        for (size_t i = 0; i < links.count;) {
            uint32_t node = links.items[i].node;
            double sum = 0, weights = 0;
            for (; i < links.count && links.items[i].node == node; i++) {
                sum += links.items[i].weight * (way[links.items[i].neighbour] - way[node]);
                weights += links.items[i].weight;
            }
            double change = max_real(OVER * sum / weights, least[node] - way[node]);
            way[node] += (float)change;
            moved = max_real(moved, fabs(change));
        }
    }
    free(least);
    array_free(&links);
    return ready;
}

bool solve_way_heights(WayHeights *heights) {
    enum { ROUNDS = 2 };
    const WayGraph *graph = &heights->graph;
    memcpy(heights->way, heights->ground, graph->nodes.count * sizeof(float));
    RuleMaker maker = {.heights = heights, .graph = graph};
    for (const WayEdge *first = graph->edges.items, *end;
         first < graph->edges.items + graph->edges.count; first = end) {
        for (end = first + 1; edge_along(graph, end - 1, 1); end++) {
        }
        add_line_rules(&maker, heights, first, end);
    }
    bool solved = !maker.failed;
    for (int round = 0; solved && round < ROUNDS; round++) {
        solved = pull_taut(heights) &&
                 meet_constraints(&maker.constraints, heights->way, graph->nodes.count);
    }
    array_free(&maker.constraints);
    return solved;
}
