// What the steps share that part a footprint into rooms. Stairs are sited first. Then rooms are
// carved along the walls, bay by bay, and what is left between them is the corridor or the hall.
#pragma once

#include "building/interior.h"
#include "building/net.h"
#include "building/random.h"

enum { MOST_SHAFTS = 32 };

// Where a shaft stands.
typedef struct StairSite {
    int face;
    int edge;        // against which, or NO_EDGE,
    double from, to; // and how far along it
} StairSite;

typedef struct RoomPlanner {
    const Building *building;
    RoomLayout *layout;
    RandomStream random;
    Net net;
    int face;                     // the one that rooms are carved from
    StairSite sites[MOST_SHAFTS]; // of the layout's shafts
} RoomPlanner;

// From `first` along the stairs to their end.
static inline Strip stairs_strip(const FloorStairs *stairs, double first) {
    return (Strip){stairs->corner, stairs->in, first, stairs->length, -stairs->width, 0};
}

// In footprint_floor.c. Lengths count along an edge.
double edge_bay_width(const Footprint *footprint, int edge);
double distance_along_edge(const Footprint *footprint, int edge, PointXZ point);

// How many windows and doors meet this stretch of a wall, on any storey.
int count_openings(const RoomLayout *layout, const Building *building, int edge, double from,
                   double to);

bool footprint_floor(const RoomLayout *layout, const Building *building, int storey, Floor *floor);

// The walls from one height to another, but for those that are hidden below `sunk`.
bool footprint_walls(const Footprint *footprint, double bottom, double top, int sunk, Floor *floor);

// In stair_sites.c. Whether the stairs stand free of the near walls, and cut off no floor.
bool stairs_leave_ways(const Net *net, const FloorStairs *stairs);

// The steps down to an entrance that is lower than the floor, if it needs any and they fit.
void site_entrance_steps(RoomPlanner *planner);

// Stairs between the planner's part and each of the others that lies just above or below it. Both
// parts of a pair find the same.
void site_links(RoomPlanner *planner, const Building *parts, size_t part_count);

// Those that join its own storeys. False if none fit.
bool site_stairs(RoomPlanner *planner);

// In carving.c.
void carve_rooms(RoomPlanner *planner);
