// The tour: an endless flight that depends on the options, the stored buildings and its own seed,
// but never on the generated buildings. It is below the highest possible roof only in the middle
// of an avenue or outside the town, so it is safe whichever seed the city has.
#pragma once

#include "city/city.h"
#include "kit/path.h"

Keyframe tour_pose(const City *city, uint32_t seed, double seconds);
