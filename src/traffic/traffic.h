// The traffic that a frame shows. It depends only on the city, the view and the time.
#pragma once

#include "traffic/sector.h"
#include "traffic/sight.h"

typedef struct PlannedSector {
    CellRect cells;
    uint64_t revision; // of the city there
    uint64_t last_seen;
    RouteList routes;
} PlannedSector;

// The sectors that were seen lately. Zero is a valid start.
typedef struct Traffic {
    ARRAY(PlannedSector) sectors;
    uint64_t frames;
    size_t routes_in_view; // in the last frame, whether or not their vehicles were
} Traffic;

// Adds models and glows from the frame's settings, lens, frustum and light, and counts the
// sectors that are left for later. False when memory runs out.
bool traffic_select(Traffic *traffic, const TrafficView *view, Frame *frame, uint64_t *pending);

void traffic_free(Traffic *traffic);
