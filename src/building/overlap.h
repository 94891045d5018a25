// Whether lots and floors meet, at any angle. Those that only touch do not. Pure: any thread.
#pragma once

#include "base/numbers.h"
#include "building/plan.h"
#include "building/space.h"

// From the origin of a space to `size`, in metres.
typedef struct TurnedRect {
    BuildingSpace space;
    PointXZ size;
} TurnedRect;

static inline TurnedRect turned_cells(BuildingSpace space, int width, int depth) {
    return (TurnedRect){space, {width * CELL_METRES, depth * CELL_METRES}};
}

static inline TurnedRect lot_rect(const Building *building) {
    return turned_cells(building_space(building), building->lot.width, building->lot.depth);
}

TurnedRect block_rect(BuildingSpace space, Block block);

// An upright square, or with no radius a dot that is just large enough to overlap things.
TurnedRect rect_around(PointXZ centre, double radius);

// From one point to another, and this far to each side.
TurnedRect rect_along(PointXZ from, PointXZ to, double half_width);

TurnedRect turned_rect_grown(TurnedRect rect, double metres);

// The cells that it touches, which may be outside the city.
CellRect turned_rect_cells(TurnedRect rect);

bool turned_rects_overlap(TurnedRect a, TurnedRect b);

// Whether it meets the building's lot or, if the building has a footprint, its proxy.
bool building_meets(const Building *building, TurnedRect rect);

// Whether both have floor at one place on one storey.
bool floors_meet(const Plan *a, BuildingSpace a_space, const Plan *b, BuildingSpace b_space);

// Whether the building has floor over or under a place in the city.
bool building_covers(const Building *building, PointXZ place);
