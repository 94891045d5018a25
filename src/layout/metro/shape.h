// The shape of a metro: its rivers, its centres and the zone of every place. All are pure functions
// of the options, in integers, so any part can be had without the rest. Places are cells.
#pragma once

#include "building/building.h"
#include "building/options.h"

typedef struct CityCell {
    int x, z;
} CityCell;

typedef struct Centre {
    CityCell at; // of its downtown
    CityCell old_town, park, industry;
    int core;   // downtown's radius
    int floors; // of its tallest tower, before --floors clamps them
    uint64_t random;
} Centre;

// What is worked out from the options once, for many questions.
typedef struct Metro {
    const CityOptions *options;
    uint64_t stream;
    int columns, rows; // of centres; both odd, so that the main one is in the middle
    int core;          // the main downtown's radius
    int river_half;    // half a river's width; 0 if the city is too small for one
    int wavelength;    // of a river's bends
    CellRect focus;    // a centre's share of the city, or nothing
    Centre focused;    // that centre
} Metro;

Metro metro_of(const CityOptions *options);

// Changes no answer, but makes those about places near this one quicker.
void metro_focus(Metro *metro, CityCell place);

// Rivers run along x, straight from one knot to the next. Beside the water, measured along z, lie
// a promenade and then a road.
enum { ROWS_A_RIVER = 3, KNOT_CELLS = 4, PROMENADE_CELLS = 3, QUAY_ROAD_CELLS = 3 };

// The river nearest to a line, named by the row of centres that it passes.
int river_near(const Metro *metro, int z);

// The z, in cells, between which its water stays.
Range river_course(const Metro *metro, int river);

// Centimetres in the city. x is not negative.
int river_middle_cm(const Metro *metro, int river, int x_cm);

// From a river's middle to the far side of its road.
static inline int river_corridor_cm(const Metro *metro) {
    return (metro->river_half + PROMENADE_CELLS + QUAY_ROAD_CELLS) * CELL_CM;
}

// The least and greatest z of a river's middle between two x, all in centimetres.
Range river_middles_cm(const Metro *metro, int river, int x0_cm, int x1_cm);

// Every avenue along z has a bridge, and a map with none has them at the usual spacing. Bridge n
// covers `width` cells from x = first + n * pitch.
typedef struct Bridges {
    int first, pitch, width;
} Bridges;

Bridges metro_bridges(const Metro *metro);

// Above the promenade, this far along z from the river's middle.
int bridge_height_cm(const Metro *metro, int from_middle_cm);

Centre metro_centre(const Metro *metro, int column, int row);

// The column and row of the centre whose share of the city holds a place, and that centre.
CityCell metro_share_of(const Metro *metro, CityCell place);
Centre metro_centre_of(const Metro *metro, CityCell place);

// A centre's tallest towers. Each takes the whole block that is nearest to its place.
enum { LANDMARKS = 3, METRO_FLOORS = 80 };
typedef struct Landmark {
    CityCell at;
    int floors;
} Landmark;

Landmark centre_landmark(const Centre *centre, int index);

// No other tower at this distance from the centre has more storeys.
int skyline_floors(const Centre *centre, int distance);

int cell_distance(CityCell a, CityCell b);

// From the densest to the emptiest.
typedef enum Zone {
    ZONE_DOWNTOWN,
    ZONE_OLD_TOWN,
    ZONE_MID_RISE,
    ZONE_TERRACES,
    ZONE_INDUSTRY,
    ZONE_SUBURB,
    ZONE_FRINGE, // a suburb with gaps
    ZONE_PARK,
    ZONE_FIELD,
    ZONE_WOOD,
    ZONE_COUNT
} Zone;

static inline bool zone_is_open(Zone zone) {
    return zone >= ZONE_PARK;
}

Zone metro_zone(const Metro *metro, CityCell place);
