// The camera that drives down a street at eye height.
#pragma once

#include "city/city.h"
#include "kit/path.h"

// Along the first street of the sights and back again; without one, straight on for ever.
Keyframe street_pose(City *city, const Sights *sights, double seconds);
