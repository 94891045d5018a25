// Solved heights become the profiles of lines, with all that depends on their neighbours: where the
// parapets, the piers and the slopes of embankments have room.
#include "map/bridges/bridges.h"

static const double WIDEST_HALF = 16, SAME_LEVEL = 1.5;
static const double EARTH_SLOPE = 1.5, WIDEST_BANK = 12, PIER_PITCH = 24, LEAST_PIER = 2;
static const double LEAST_ARCH_RISE = 22;

typedef struct RoomSearch {
    const WayHeights *heights;
    const WayEdge *own;
    PointXZ from, to; // of what needs the room
    double margin;
    double low, high; // ways between these heights are in the way
    bool taken;
} RoomSearch;

static void try_room(void *context, const WayEdge *edge) {
    RoomSearch *search = context;
    const WayGraph *graph = &search->heights->graph;
    double height = (search->heights->way[edge->from] + search->heights->way[edge->to]) / 2;
    if (!search->taken && edge->line != search->own->line && height >= search->low &&
        height <= search->high) {
        PointXZ nearest = nearest_on_segment(search->from, search->to, edge_middle(graph, edge));
        search->taken =
            edge_distance(graph, edge, nearest) < edge_half_width(graph, edge) + search->margin;
    }
}

static bool has_room(RoomSearch search) {
    PointXZ across = xz_sub(search.to, search.from);
    way_graph_visit(&search.heights->graph, xz_step(search.from, across, 0.5),
                    WIDEST_HALF + xz_length(across) / 2, try_room, &search);
    return !search.taken;
}

static bool is_open_land(const Map *map, PointXZ place) {
    MapPoint point = {(int32_t)(place.x * MM), (int32_t)(place.z * MM)};
    return area_at(map, point) < AREA_WATER && !map_is_built_on(map, point);
}

typedef struct OnwardSearch {
    const WayGraph *graph;
    const WayEdge *own;
    uint32_t node;
    PointXZ best; // a direction like the edge's own
    double cosine;
} OnwardSearch;

static void try_onward(void *context, const WayEdge *edge) {
    OnwardSearch *search = context;
    if (edge != search->own && (edge->from == search->node || edge->to == search->node)) {
        bool head_on = (edge->from == search->node) == (search->own->from == search->node);
        PointXZ direction =
            xz_step((PointXZ){0, 0}, edge_direction(search->graph, edge), head_on ? -1 : 1);
        double cosine = xz_dot(direction, edge_direction(search->graph, search->own));
        if (edge->line == search->own->line ? cosine > 0 : cosine > search->cosine) {
            search->best = direction;
            search->cosine = edge->line == search->own->line ? 2 : cosine;
        }
    }
}

// To the left at one end of an edge, mitred with the way that runs on from it.
static PointXZ mitred_left(const WayGraph *graph, const WayEdge *edge, uint32_t node) {
    PointXZ own = edge_direction(graph, edge);
    OnwardSearch search = {graph, edge, node, own, 0.7};
    way_graph_visit(graph, node_place(graph, node), 0, try_onward, &search);
    return xz_step((PointXZ){0, 0}, xz_left(xz_step(own, search.best, 1)),
                   1 / (1 + xz_dot(own, search.best)));
}

// The station at one end of an edge.
static WayStation station_at(const WayHeights *heights, const WayEdge *edge, uint32_t node) {
    const WayGraph *graph = &heights->graph;
    double lift = node_lift(heights, node), half = edge_half_width(graph, edge);
    PointXZ left = mitred_left(graph, edge, node), place = node_place(graph, node);
    WayStation station = {heights->way[node], lift < LEAST_LIFT ? 0 : (float)lift,
                          .left = {(float)left.x, (float)left.z}};
    double bank = EARTH_SLOPE * station.lift;
    for (int side = 0;
         side < 2 && bank > 0 && bank < WIDEST_BANK && !is_span(edge_traits(graph, edge)); side++) {
        double sign = side ? -1 : 1;
        PointXZ top = xz_step(place, left, sign * half), toe = xz_step(top, left, sign * bank);
        bool room = has_room((RoomSearch){heights, edge, top, toe, 0.5, -INFINITY,
                                          station.y - station.lift / 2, false}) &&
                    is_open_land(graph->map, toe);
        station.banks[side] = room ? (float)bank : 0;
    }
    return station;
}

// None stands where another way adjoins.
static uint8_t parapets_of(const WayHeights *heights, const WayEdge *edge) {
    const WayGraph *graph = &heights->graph;
    double y = (heights->way[edge->from] + heights->way[edge->to]) / 2;
    uint8_t sides = 0;
    for (int side = 0; side < 2; side++) {
        PointXZ rim = xz_step(edge_middle(graph, edge), xz_left(edge_direction(graph, edge)),
                              (side ? -1 : 1) * edge_half_width(graph, edge));
        sides |= has_room((RoomSearch){heights, edge, rim, rim, 0.2, y - SAME_LEVEL, y + SAME_LEVEL,
                                       false})
                 << side;
    }
    return sides;
}

static bool is_high_over_water(const WayHeights *heights, uint32_t node) {
    return node_lift(heights, node) > LEAST_ARCH_RISE &&
           area_at(heights->graph.map, heights->graph.nodes.items[node]) >= AREA_WATER;
}

static bool has_room_for_pier(const WayHeights *heights, const WayEdge *edge) {
    const WayGraph *graph = &heights->graph;
    PointXZ place = node_place(graph, edge->from), left = xz_left(edge_direction(graph, edge));
    double half = pier_half_width(edge_traits(graph, edge));
    // An arch carries the paths beside it, and a lower deck hangs from it.
    double high = heights->ground[edge->from] + LEAST_ARCH_RISE;
    bool by_arch =
        area_at(graph->map, graph->nodes.items[edge->from]) >= AREA_WATER &&
        (edge_traits(graph, edge)->kind == LINE_FOOTWAY || heights->way[edge->from] < high) &&
        !has_room((RoomSearch){heights, edge, place, place, 6, high, INFINITY, false});
    return node_lift(heights, edge->from) > LEAST_PIER && !by_arch &&
           has_room((RoomSearch){heights, edge, xz_step(place, left, half),
                                 xz_step(place, left, -half), 1.2, -INFINITY,
                                 heights->way[edge->from] - SAME_LEVEL, false});
}

static bool is_lifted(const WayHeights *heights, const WayEdge *edge) {
    return edge &&
           max_real(node_lift(heights, edge->from), node_lift(heights, edge->to)) >= LEAST_LIFT;
}

// A bridge high above a river crosses it on a parabolic arch, with no pier in the water. There is a
// station for the start of each edge.
static void spring_arches(const WayHeights *heights, const WayEdge *edges, WayStation *stations,
                          int count) {
    static const double SHORTEST = 50, FLATTEST = 8, CROWN = 1.2;
    for (int first = 0, last; first < count; first = last + 1) {
        double span = 0, rise = 0;
        for (last = first; last + 1 < count && is_high_over_water(heights, edges[last + 1].from);
             last++) {
            span += edges[last].length;
            rise = max_real(rise, stations[last].lift);
        }
        double gone = 0;
        for (int i = first; span > SHORTEST && span < FLATTEST * rise && i <= last;
             gone += edges[i++].length) {
            double off = 2 * gone / span - 1;
            stations[i].arch = (float)(CROWN + rise * off * off);
            stations[i].pier = (i == first || i == last) && has_room_for_pier(heights, &edges[i]);
        }
    }
}

// The line gets a new path, which has the points between its own only where it is off the ground.
static bool store_profile(Map *map, const WayHeights *heights, const WayEdge *first,
                          const WayEdge *end) {
    const WayGraph *graph = &heights->graph;
    MapLine *line = &map->lines.items[first->line];
    bool span = is_span(&line->traits), stored = true;
    line->path = (uint32_t)map->path_ends.count;
    line->profile = (uint32_t)map->stations.count + 1;
    double since_pier = PIER_PITCH / 2;
    for (const WayEdge *edge = first; stored && edge < end; edge++) {
        bool lifted = span || is_lifted(heights, edge);
        if (edge == first || edge[-1].ends_step || lifted || is_lifted(heights, edge - 1)) {
            WayStation station = station_at(heights, edge, edge->from);
            station.parapets = lifted ? parapets_of(heights, edge) : 0;
            station.pier = span && since_pier >= PIER_PITCH + station.lift / 2 &&
                           has_room_for_pier(heights, edge);
            since_pier = station.pier ? 0 : since_pier;
            stored = array_push(&map->points, graph->nodes.items[edge->from]) &&
                     array_push(&map->stations, station);
        }
        since_pier += edge->length;
    }
    if (stored && span && line->traits.kind != LINE_FOOTWAY) {
        spring_arches(heights, first, &map->stations.items[line->profile - 1], (int)(end - first));
    }
    return stored && array_push(&map->points, graph->nodes.items[end[-1].to]) &&
           array_push(&map->stations, station_at(heights, end - 1, end[-1].to)) &&
           array_push(&map->path_ends, (uint32_t)map->points.count);
}

// The footprint of a bridge that has been raised would lie on the ground beneath it.
static void drop_footprints_under(Map *map, MapPoint point) {
    TileList list = map_tile_list(map, &map->tile_areas, point.x / TILE_MM, point.z / TILE_MM);
    for (uint32_t i = 0; i < list.count; i++) {
        MapArea *area = &map->areas.items[list.items[i]];
        if (area->kind == AREA_BRIDGE && map_polygon_contains(map, &area->polygon, point)) {
            area->kind = AREA_NONE;
        }
    }
}

static bool store_profiles(Map *map, const WayHeights *heights) {
    const WayGraph *graph = &heights->graph;
    const WayEdge *last = graph->edges.items + graph->edges.count;
    for (const WayEdge *edge = graph->edges.items; edge < last; edge++) {
        if (is_span(edge_traits(graph, edge)) && is_lifted(heights, edge)) {
            drop_footprints_under(map, graph->nodes.items[edge->to]);
        }
    }
    bool stored = true;
    for (const WayEdge *first = graph->edges.items, *end; stored && first < last; first = end) {
        bool lifted = is_lifted(heights, first);
        for (end = first + 1; edge_along(graph, end - 1, 1); end++) {
            lifted |= is_lifted(heights, end);
        }
        stored = !lifted || store_profile(map, heights, first, end);
    }
    return stored;
}

bool raise_bridges(Map *map) {
    WayHeights heights = {0};
    bool raised = way_graph_make(&heights.graph, map);
    size_t count = heights.graph.nodes.count;
    if (raised && count > 0) {
        heights.ground = calloc(count, sizeof(float));
        heights.way = calloc(count, sizeof(float));
        for (uint32_t i = 0; heights.ground && i < count; i++) {
            heights.ground[i] = (float)terrain_height(&map->terrain, node_place(&heights.graph, i));
        }
        raised = heights.ground && heights.way && solve_way_heights(&heights) &&
                 store_profiles(map, &heights);
    }
    free(heights.ground);
    free(heights.way);
    way_graph_free(&heights.graph);
    return raised;
}
