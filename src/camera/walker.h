// A person on foot: gravity, walls, doors, stairs, furniture, bridges and trees, all from floors
// and the ground and none from the meshes.
#pragma once

#include "building/interior.h"
#include "building/seat.h"
#include "camera/pilot.h"
#include "camera/posts.h"
#include "camera/visit.h"

enum { NEAR_STOREYS = 3 }; // the walker's, and those below and above

// A building that the walker can touch, kept so that its rooms are planned only once.
typedef struct Neighbour {
    Interior interior;
    int storey;                 // the walker's
    Floor floors[NEAR_STOREYS]; // from the one below it
    BuildingSpace space;
    Doorsteps doorsteps[MOST_DOORSTEPS];
    int doorsteps_count;
    uint64_t epoch;
    bool near;
} Neighbour;

enum { MAX_NEIGHBOURS = 16 };

// Zero is a walker at the origin.
typedef struct Walker {
    Vec3 feet;
    double fall_speed;
    Neighbour neighbours[MAX_NEIGHBOURS]; // of which the `near` ones are within reach
    Posts posts;
    StoreyVisit visit;
    double turn; // to the right, by a lift in the last advance
} Walker;

// Stands in the room that holds this point, or else on the free ground nearest below it.
// These two are false when memory runs out.
bool walker_place(Walker *walker, City *city, Vec3 point);
bool walker_advance(Walker *walker, City *city, Heading heading, Steering steering, double seconds);

Vec3 walker_eye(const Walker *walker);
void walker_free(Walker *walker);
