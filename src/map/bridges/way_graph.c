#include "map/bridges/way_graph.h"

#include "base/hash.h"
#include "base/memory.h"

enum { ZONE_MM = 96 * MM, RAMP_ZONES = 2, SQUARE_METRES = 16, SQUARES_A_ROW = 1 << 15 };

enum { MOST_IN_A_SQUARE = 200, SOLVING_BYTES_AN_EDGE = 160 };

typedef struct GraphMaker {
    WayGraph *graph;
    bool *zones; // that a bridge or its ramps may reach
    int columns, rows;
    uint32_t *slots; // 1 + the node at each of the lines' own points, by hash
    size_t mask;
} GraphMaker;

static bool *zone_at(const GraphMaker *maker, int x, int z) {
    return &maker->zones[clamp_int(z, 0, maker->rows - 1) * maker->columns +
                         clamp_int(x, 0, maker->columns - 1)];
}

static int pieces_of(MapPoint from, MapPoint to, int longest) {
    return (int)ceil(hypot(to.x - from.x, to.z - from.z) / longest);
}

static MapPoint point_between(MapPoint from, MapPoint to, int piece, int pieces) {
    return (MapPoint){from.x + (int32_t)((int64_t)(to.x - from.x) * piece / pieces),
                      from.z + (int32_t)((int64_t)(to.z - from.z) * piece / pieces)};
}

static void mark_zones(GraphMaker *maker, MapPoint from, MapPoint to) {
    for (int i = 0, pieces = pieces_of(from, to, ZONE_MM); i <= pieces && pieces > 0; i++) {
        MapPoint at = point_between(from, to, i, pieces);
        for (int z = -RAMP_ZONES; z <= RAMP_ZONES; z++) {
            for (int x = -RAMP_ZONES; x <= RAMP_ZONES; x++) {
                *zone_at(maker, at.x / ZONE_MM + x, at.z / ZONE_MM + z) = true;
            }
        }
    }
}

static bool meets_zone(const GraphMaker *maker, MapPoint from, MapPoint to) {
    bool meets = false;
    for (int i = 0, pieces = pieces_of(from, to, ZONE_MM); !meets && i <= pieces && pieces > 0;
         i++) {
        MapPoint at = point_between(from, to, i, pieces);
        meets = *zone_at(maker, at.x / ZONE_MM, at.z / ZONE_MM);
    }
    return meets;
}

// How many edges a line makes; 0 if it is too far from every bridge to be wanted.
static size_t edges_of(const GraphMaker *maker, const MapLine *line) {
    MapPath path = map_path(maker->graph->map, line->path);
    size_t near = 0;
    for (uint32_t i = 1; is_travelled(line->traits.kind) && i < path.count; i++) {
        MapPoint from = path.points[i - 1], to = path.points[i];
        near += meets_zone(maker, from, to) ? (size_t)pieces_of(from, to, WAY_EDGE_MM) : 0;
    }
    return near > 0 ? near + path.count : 0;
}

static bool find_node(GraphMaker *maker, MapPoint point, uint32_t *node) {
    WayGraph *graph = maker->graph;
    size_t slot = mix((uint32_t)point.x, (uint32_t)point.z) & maker->mask;
    for (; maker->slots[slot]; slot = (slot + 1) & maker->mask) {
        *node = maker->slots[slot] - 1;
        if (graph->nodes.items[*node].x == point.x && graph->nodes.items[*node].z == point.z) {
            return true;
        }
    }
    *node = (uint32_t)graph->nodes.count;
    maker->slots[slot] = *node + 1;
    return array_push(&graph->nodes, point);
}

static uint32_t square_at(double x, double z) {
    return (uint32_t)(max_real(z, 0) / SQUARE_METRES) * SQUARES_A_ROW +
           (uint32_t)(max_real(x, 0) / SQUARE_METRES);
}

static bool add_line(GraphMaker *maker, uint32_t line) {
    WayGraph *graph = maker->graph;
    MapPath path = map_path(graph->map, graph->map->lines.items[line].path);
    WayEdge edge = {.line = line};
    bool added = find_node(maker, path.points[0], &edge.to);
    for (uint32_t i = 1; added && i < path.count; i++) {
        MapPoint from = path.points[i - 1], to = path.points[i];
        bool near = meets_zone(maker, from, to);
        int pieces = near ? pieces_of(from, to, WAY_EDGE_MM) : 1;
        edge.length = (float)(hypot(to.x - from.x, to.z - from.z) / MM / pieces);
        for (int piece = 1; added && piece <= pieces; piece++) {
            edge.from = edge.to;
            edge.to = (uint32_t)graph->nodes.count;
            edge.ends_step = piece == pieces;
            added = (edge.ends_step
                         ? find_node(maker, to, &edge.to)
                         : array_push(&graph->nodes, point_between(from, to, piece, pieces))) &&
                    array_push(&graph->edges, edge);
            PointXZ middle = added ? edge_middle(graph, &edge) : (PointXZ){0, 0};
            added = added && (!near || array_push(&graph->buckets,
                                                  (EdgeBucket){square_at(middle.x, middle.z),
                                                               (uint32_t)graph->edges.count - 1}));
        }
    }
    return added;
}

static int compare_buckets(const void *a, const void *b) {
    const EdgeBucket *first = a, *second = b;
    return first->square != second->square
               ? (first->square > second->square ? 1 : -1)
               : (first->edge > second->edge) - (first->edge < second->edge);
}

// No real junction is so dense, and comparing every pair in a scribble would take hours.
static void drop_crowded_squares(WayGraph *graph) {
    EdgeBucket *all = graph->buckets.items;
    size_t kept = 0;
    for (size_t first = 0, end; first < graph->buckets.count; first = end) {
        for (end = first + 1; end < graph->buckets.count && all[end].square == all[first].square;
             end++) {
        }
        for (size_t i = first; end - first <= MOST_IN_A_SQUARE && i < end; i++) {
            all[kept++] = all[i];
        }
    }
    graph->buckets.count = kept;
}

bool way_graph_make(WayGraph *graph, const Map *map) {
    *graph = (WayGraph){.map = map};
    GraphMaker maker = {graph, .columns = map_box(map).max.x / ZONE_MM + 1,
                        .rows = map_box(map).max.z / ZONE_MM + 1, .mask = 255};
    maker.zones = calloc((size_t)maker.columns * (size_t)maker.rows, sizeof *maker.zones);
    if (!maker.zones) {
        return false;
    }
    size_t lines = 0, points = 0, edges = 0; // no lines are wanted without a bridge
    for (size_t l = 0; l < map->lines.count; l++) {
        MapPath path = map_path(map, map->lines.items[l].path);
        for (uint32_t i = 1; is_span(&map->lines.items[l].traits) && i < path.count; i++) {
            mark_zones(&maker, path.points[i - 1], path.points[i]);
            lines = map->lines.count;
        }
    }
    for (size_t l = 0; l < lines; l++) {
        size_t own = edges_of(&maker, &map->lines.items[l]);
        edges += own;
        points += own > 0 ? map_path(map, map->lines.items[l].path).count : 0;
    }
    while (maker.mask < 2 * points) {
        maker.mask = 2 * maker.mask + 1;
    }
    maker.slots = calloc(maker.mask + 1, sizeof *maker.slots);
    bool made = maker.slots && edges <= memory_limit() / SOLVING_BYTES_AN_EDGE;
    for (uint32_t l = 0; made && l < lines; l++) {
        made = edges_of(&maker, &map->lines.items[l]) == 0 || add_line(&maker, l);
    }
    if (made && graph->buckets.count > 0) {
        qsort(graph->buckets.items, graph->buckets.count, sizeof(EdgeBucket), compare_buckets);
        drop_crowded_squares(graph);
    }
    free(maker.zones);
    free(maker.slots);
    return made;
}

void way_graph_free(WayGraph *graph) {
    array_free(&graph->nodes);
    array_free(&graph->edges);
    array_free(&graph->buckets);
}

void way_graph_visit(const WayGraph *graph, PointXZ place, double reach, EdgeVisitor visit,
                     void *context) {
    reach += WAY_EDGE_MM / 2.0 / MM;
    uint32_t first = square_at(place.x - reach, place.z - reach);
    uint32_t across = square_at(place.x + reach, place.z - reach) - first;
    for (; first <= square_at(place.x - reach, place.z + reach); first += SQUARES_A_ROW) {
        size_t low = 0;
        for (size_t high = graph->buckets.count; low < high;) {
            size_t middle = (low + high) / 2;
            if (graph->buckets.items[middle].square < first) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        for (; low < graph->buckets.count && graph->buckets.items[low].square <= first + across;
             low++) {
            visit(context, &graph->edges.items[graph->buckets.items[low].edge]);
        }
    }
}
