// Traffic is planned a sector of the city at a time, and turns round at a sector's edge. So the
// work does not grow with the city, and no sector depends on another.
#pragma once

#include "city/city.h"
#include "traffic/route.h"

enum { SECTOR_TILES = 12 }; // along a side, at most

// The sector that holds a cell. Their number is odd each way, so no edge cuts the city's middle.
CellRect sector_around(const CityOptions *options, int x, int z);

// The routes that have a timetable. False when memory runs out; free them after that too.
bool sector_plan(RouteList *routes, const City *city, CellRect cells);
void routes_free(RouteList *routes);

typedef struct Vehicle {
    uint64_t random; // its own, for as long as the city lasts
    VehicleKind kind;
    VehiclePose pose;
    double roll;    // how far the road rises for each metre to its right
    double braking; // from 0 to 1
} Vehicle;

// How many of a platoon's places are filled, from the front, at a density from 0 to 1.
int platoon_size(const Route *route, int platoon, double density);

// `size` is from platoon_size.
Vehicle platoon_vehicle(const Route *route, int platoon, int place, int size, double seconds);
