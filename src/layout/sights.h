// What a city with a shape offers the built-in cameras. Places are metres in the city.
#pragma once

#include "base/numbers.h"
#include "base/rotation.h"

#include <stdbool.h>

enum { WAY_POINTS = 65, MAX_WAYS = 8, MAX_LANDMARKS = 8 };

// A stretch of a street or a river along which no building stands, or of the air, as evenly
// spaced points.
typedef struct Way {
    PointXZ points[WAY_POINTS];
    double length;
    bool on_water;
    double altitude; // above the ground; 0 for a street or a river
} Way;

typedef struct Attraction {
    PointXZ at;
    double height;
} Attraction;

// At which a tour goes round it.
static inline double circling_radius(Attraction landmark) {
    return max_real(130, 0.9 * landmark.height);
}

typedef struct Sights {
    Attraction heart; // where there is most to see, and how high the skyline is there
    // An overview stands off as it would from a grid city with this centre and side.
    PointXZ overview_centre;
    double overview_side;
    // In the order that a tour takes them, each way and then the landmark of the same number. The
    // first way that is a street is the best to drive along.
    Way ways[MAX_WAYS];
    Attraction landmarks[MAX_LANDMARKS];
    int way_count, landmark_count;
} Sights;

// Evenly spaced along a line of at least two points.
Way way_along(const PointXZ *line, int count, bool on_water);

// Beyond its ends it runs straight on.
PointXZ way_point(const Way *way, double metres);
