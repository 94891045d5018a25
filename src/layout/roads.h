// The roads that carry traffic, as straight stretches. They join where their ends are exactly
// alike.
#pragma once

#include "base/array.h"
#include "base/vec3.h"
#include "building/building.h"
#include "building/options.h"

// From a country lane to an avenue in town.
enum { QUIET_ROAD = 2, BUSIEST_ROAD = 8 };

typedef struct Road {
    Vec3 from, to;    // on the middle of its surface; heights count from the terrain
    double width;     // between the kerbs; its lanes share it equally
    uint8_t lanes[2]; // forwards and back
    uint8_t rank;     // how busy it is
    bool keeps_left;
    bool uncropped; // it may leave the cells that it was asked for
} Road;

typedef ARRAY(Road) RoadList;

// The avenue between two rows of the city, or with `along_z` two columns, as the ground paints it.
// `from` and `to` are along it. All are in metres.
typedef struct AvenueStretch {
    bool along_z;
    double middle, width, from, to;
} AvenueStretch;

// One that is too narrow for vehicles to pass each other has no lanes.
Road avenue_road(AvenueStretch stretch);

// Visits, for each district near some cells, the avenues on its far sides, from the middle of one
// junction to that of the next. Stops, and is false, when the visitor is.
typedef bool (*AvenueVisitor)(void *context, int i, int j, AvenueStretch stretch);
bool visit_avenues(const CityOptions *options, CellRect cells, AvenueVisitor visit, void *context);

// Below this a road is in a tunnel, where nothing shows and nothing is in its way.
#define UNDERGROUND (-4.0)
