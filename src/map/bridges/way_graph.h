// The ways near a map's bridges as a graph, cut into short edges. Ways join where they share a
// point.
#pragma once

#include "base/convex.h"
#include "map/cover.h"

typedef struct WayEdge {
    uint32_t from, to; // nodes
    uint32_t line;
    float length;   // metres
    bool ends_step; // `to` is one of the line's own points
} WayEdge;

typedef struct EdgeBucket {
    uint32_t square, edge;
} EdgeBucket;

typedef struct WayGraph {
    const Map *map;
    ARRAY(MapPoint) nodes;
    ARRAY(WayEdge) edges;      // line by line, and in order
    ARRAY(EdgeBucket) buckets; // the short edges, sorted by the squares of their middles
} WayGraph;

// Empty if the map has no bridges. False when memory runs out, or solving it would pass the
// budget. Free it after a failure too.
bool way_graph_make(WayGraph *graph, const Map *map);
void way_graph_free(WayGraph *graph);

// Visits at least the short edges whose middle lines come within `reach` metres of a place.
typedef void (*EdgeVisitor)(void *context, const WayEdge *edge);
void way_graph_visit(const WayGraph *graph, PointXZ place, double reach, EdgeVisitor visit,
                     void *context);

static inline PointXZ node_place(const WayGraph *graph, uint32_t node) {
    return in_metres(graph->nodes.items[node]);
}

static inline PointXZ edge_direction(const WayGraph *graph, const WayEdge *edge) {
    return xz_unit(xz_sub(node_place(graph, edge->to), node_place(graph, edge->from)));
}

static inline PointXZ edge_middle(const WayGraph *graph, const WayEdge *edge) {
    return xz_step(node_place(graph, edge->from), edge_direction(graph, edge), edge->length / 2);
}

static inline double edge_distance(const WayGraph *graph, const WayEdge *edge, PointXZ place) {
    return xz_length(xz_sub(
        nearest_on_segment(node_place(graph, edge->from), node_place(graph, edge->to), place),
        place));
}

static inline const LineTraits *edge_traits(const WayGraph *graph, const WayEdge *edge) {
    return &graph->map->lines.items[edge->line].traits;
}

// In metres, with its pavements.
static inline double edge_half_width(const WayGraph *graph, const WayEdge *edge) {
    return half_width(*edge_traits(graph, edge), true) / MM;
}

// The edge so many on along the same line, or NULL.
static inline const WayEdge *edge_along(const WayGraph *graph, const WayEdge *edge, ptrdiff_t by) {
    size_t index = (size_t)(edge - graph->edges.items + by);
    return index < graph->edges.count && edge[by].line == edge->line ? edge + by : NULL;
}
