// The two cameras that circle a city, once a minute.
#pragma once

#include "city/city.h"
#include "kit/path.h"

// Each makes room for the buildings that the city has, if its seed is `seed`, and otherwise for the
// tallest that any seed could have, so that it holds still while the city regenerates. `sights` may
// be NULL.
Keyframe aerial_pose(City *city, const Sights *sights, uint32_t seed, double seconds);
Keyframe overview_pose(City *city, const Sights *sights, uint32_t seed, double seconds);
