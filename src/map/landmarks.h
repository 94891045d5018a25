// What a town is known for, and how best to come upon it. All is the same for every seed.
#pragma once

#include "layout/sights.h"
#include "map/map.h"

typedef struct LandmarkQuery {
    const Map *map;
    const Sights *sights; // nothing near its landmarks is found again
    PointXZ near;
    double reach; // metres; at this distance a thing counts half, and beyond twice that not at all
} LandmarkQuery;

// Each has a height of 0 if there is none.
Attraction find_tallest(const LandmarkQuery *query); // where a church counts more than an office
Attraction find_best_known(const LandmarkQuery *query);
Attraction find_old_centre(const LandmarkQuery *query);
Attraction find_waterfront(const LandmarkQuery *query);

// The highest viewpoint, or else the highest house, if it looks down on the place.
bool find_lookout(const LandmarkQuery *query, PointXZ *lookout);

typedef struct Approach {
    Way way;
    double wet; // the share of it that is over water
} Approach;

// A straight flight towards a landmark: best over water, with nothing in between, and with the town
// and its hills behind. If the sights have a landmark, it carries on from the last, over the town.
Approach find_approach(const Map *map, const Sights *sights, Attraction landmark);
