// What covers the ground of a map. Pure: any thread.
#pragma once

#include "base/vec3.h"
#include "ground/ground.h"
#include "map/map.h"

enum { PAVEMENT_MM = 2600, PARKING_LANE_MM = 2000 };
enum { WAY_EDGE_MM = 5 * MM }; // the longest step of a way that is off the ground

// One straight stretch of a line.
typedef struct WayStep {
    MapPoint from, to;
    MapBox box; // with its width and pavements
    uint32_t line;
    LineTraits traits;
    double before;              // millimetres of the line that come before it
    const WayStation *stations; // at its two ends; NULL if it is on the ground
} WayStep;

typedef ARRAY(WayStep) WaySteps;

// Appends those that meet a box, line by line and in order. False when memory runs out.
bool gather_ways(const Map *map, MapBox box, WaySteps *steps);

// Whether a point's tile has more lines than any real place, so that it is too slow to search.
static inline bool is_scribbled_on(const Map *map, MapPoint point) {
    enum { MOST_LINES = 4000 };
    return map_tile_list(map, &map->tile_lines, point.x / TILE_MM, point.z / TILE_MM).count >
           MOST_LINES;
}

static inline bool is_road(LineKind kind) {
    return kind == LINE_STREET || kind == LINE_MOTORWAY || kind == LINE_LANE;
}

static inline bool is_travelled(LineKind kind) {
    return is_road(kind) || kind == LINE_FOOTWAY || kind == LINE_CROSSING || kind == LINE_RAIL ||
           kind == LINE_TRAM;
}

// Whether there is air beneath it, once it is raised. A pier lies on the water.
static inline bool is_span(const LineTraits *traits) {
    return traits->bridge && !traits->pier && is_travelled(traits->kind) &&
           traits->kind != LINE_CROSSING;
}

// Of the step that starts at a point of a line. NULL if that is on the ground.
static inline const WayStation *step_stations(const Map *map, const MapLine *line, uint32_t point) {
    const WayStation *stations =
        line->profile ? &map->stations.items[line->profile - 1 + point] : NULL;
    return stations && (is_span(&line->traits) || line->traits.kind == LINE_TUNNEL ||
                        stations[0].lift + stations[1].lift > 0)
               ? stations
               : NULL;
}

// Side 0 is the left. A slope of earth needs none, nor does a low wall.
static inline bool has_parapet(const LineTraits *traits, const WayStation stations[2], int side) {
    bool walled = stations[0].banks[side] + stations[1].banks[side] == 0 &&
                  stations[0].lift + stations[1].lift > 1.6F;
    return stations->parapets >> side & 1 && (is_span(traits) || walled);
}

// In metres, between its parking lanes.
static inline double driven_width(LineTraits traits) {
    return traits.width - (traits.parking ? 2.0 * PARKING_LANE_MM / MM : 0);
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

// See city_deck_height.
double map_deck_height(const Map *map, Vec3 place);
