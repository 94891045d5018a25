// Which ground is built on, in a square about one place of a map, as a coarse raster.
#pragma once

#include "base/rotation.h"
#include "map/map.h"

enum { OCCUPANCY_REACH = 1000 }; // metres from the centre

typedef struct Occupancy {
    PointXZ corner;
    uint8_t *cells;
} Occupancy;

// False when memory runs out. Free `cells` afterwards.
bool occupancy_make(Occupancy *occupancy, const Map *map, PointXZ centre);

bool is_built_on(const Occupancy *occupancy, PointXZ place);

// Within the square, and with no building or tree trunk nearer than about two metres.
bool is_open(const Occupancy *occupancy, PointXZ place);

MapBox box_about(PointXZ centre, double reach);
