// How buildings stand on the terrain: floors are level, and walls reach the ground all round, on a
// foundation where they must. Pure: any thread.
#pragma once

#include "base/polygon.h"
#include "building/building.h"
#include "terrain/terrain.h"

// No building's base is further above the highest ground near it, nor its foundation further below
// the lowest. In metres.
enum { SEAT_MARGIN = 7 };

// Puts the ground floor at a height, over a foundation that reaches below the lowest ground.
void building_seat_at(Building *building, double base, double lowest);

// A building with rooms stands on the highest ground of its lot, so that none shows indoors.
void building_seat(Building *building, const Terrain *terrain);

// The flight that leads up to an entrance, in the building's own space and in metres. It runs down
// from the middle of a door's threshold, straight away from the wall.
typedef struct Doorsteps {
    PointXZ threshold;
    Facing facing;
    double length, slope; // it goes on under the ground
} Doorsteps;

enum { DOORSTEPS_WIDTH_CM = 150, MOST_DOORSTEPS = 16 };

// Returns how many there are: none without a foundation.
int building_doorsteps(const Building *building, Doorsteps flights[MOST_DOORSTEPS]);
