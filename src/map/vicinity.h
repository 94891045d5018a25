// The ways and the buildings near a place, for asking many questions about it. Pure: any thread.
#pragma once

#include "base/convex.h"
#include "map/cover.h"

typedef struct Neighbouring {
    MapBox box;
    const MapBuilding *building;
} Neighbouring;

// Zero, with a map, is empty.
typedef struct Vicinity {
    const Map *map;
    WaySteps ways;
    ARRAY(Neighbouring) buildings;
} Vicinity;

// These replace what it holds with what meets a box: of the map, or, far more quickly, of a wider
// vicinity. False when memory runs out.
bool vicinity_gather(Vicinity *near, MapBox box);
bool vicinity_narrow(Vicinity *near, const Vicinity *wider, MapBox box);

void vicinity_free(Vicinity *near);

bool vicinity_built_on(const Vicinity *near, MapPoint point);

// From 0 in the country to 1 in a town's centre, by its buildings.
double vicinity_bustle(const Vicinity *near);

static inline MapPoint on_map(PointXZ metres) {
    return (MapPoint){(int32_t)lrint(metres.x * MM), (int32_t)lrint(metres.z * MM)};
}

static inline MapBox box_round(PointXZ place, double metres) {
    return box_grown((MapBox){on_map(place), on_map(place)}, (int32_t)(metres * MM));
}

// A straight stretch, in metres.
typedef struct StraightRun {
    PointXZ from, along;
    double length;
} StraightRun;

static inline StraightRun stretch_between(MapPoint from, MapPoint to) {
    PointXZ run = xz_sub(in_metres(to), in_metres(from));
    return (StraightRun){in_metres(from), xz_unit(run), xz_length(run)};
}

static inline PointXZ stretch_point(const StraightRun *stretch, double along, double left) {
    return xz_step(xz_step(stretch->from, stretch->along, along), xz_left(stretch->along), left);
}
