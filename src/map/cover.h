// What covers the ground of a map. Pure: any thread.
#pragma once

#include "ground/ground.h"
#include "map/map.h"

enum { PAVEMENT_MM = 2600 };

// One straight stretch of a line.
typedef struct WayStep {
    MapPoint from, to;
    MapBox box; // with its width and pavements
    uint32_t line;
    LineTraits traits;
    double before; // millimetres of the line that come before it
} WayStep;

typedef ARRAY(WayStep) WaySteps;

// Appends those that meet a box, line by line and in order. False when memory runs out.
bool gather_ways(const Map *map, MapBox box, WaySteps *steps);

static inline bool is_road(LineKind kind) {
    return kind == LINE_STREET || kind == LINE_MOTORWAY || kind == LINE_LANE;
}

// In millimetres.
double half_width(LineTraits traits, bool with_pavement);
double step_distance(const WayStep *step, MapPoint point, MapPoint *nearest);

// Streets count before lanes and footways that are a little nearer. False if there is none.
bool nearest_street(const WaySteps *steps, MapPoint point, MapPoint *nearest);

// The topmost.
AreaKind area_at(const Map *map, MapPoint point);

// Whether a line of one of these kinds, a bit for each, comes within `margin` of the point.
bool way_at(const WaySteps *ways, unsigned kinds, MapPoint point, double margin);
enum {
    ROADS = 1 << LINE_STREET | 1 << LINE_MOTORWAY | 1 << LINE_LANE,
    HARD_WAYS = ROADS | 1 << LINE_FOOTWAY | 1 << LINE_RAIL | 1 << LINE_TRAM,
};

GroundSpot map_spot(const Map *map, MapPoint point);
