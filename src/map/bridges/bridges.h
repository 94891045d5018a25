// The ways that leave the ground: bridges with their ramps, and tunnels. Lengths are metres.
#pragma once

#include "map/bridges/way_graph.h"

// Gives them their profiles, once the map's terrain is final. False when memory runs out.
bool raise_bridges(Map *map);

// The same for tunnels, after that.
bool bore_tunnels(Map *map);

// From the way in a tunnel to the top of its roof.
static inline double portal_height(const LineTraits *traits) {
    return traits->carries == LINE_FOOTWAY ? 3 : traits->carries == LINE_LANE ? 3.8 : 5.4;
}

#define ROAD_CLEARANCE 4.5
#define LEAST_LIFT 0.05 // below which a way is on the ground

// From its surface to its underside.
static inline double deck_depth(const LineTraits *traits) {
    return traits->kind == LINE_FOOTWAY ? 0.5 : 1;
}

static inline double pier_half_width(const LineTraits *traits) {
    return max_real(0.25 * traits->width, 0.35);
}

// A graph with two heights for each node.
typedef struct WayHeights {
    WayGraph graph;
    float *ground, *way;
} WayHeights;

static inline double node_lift(const WayHeights *heights, uint32_t node) {
    return heights->way[node] - heights->ground[node];
}

// In heights.c. Fills in `way`.
bool solve_way_heights(WayHeights *heights);
