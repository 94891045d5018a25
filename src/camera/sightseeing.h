// The tour of a city that has sights: along each of its ways in turn, and between them round a
// landmark. It rises over whatever stands in its way, and begins again after the last.
#pragma once

#include "city/city.h"
#include "kit/path.h"

// There must be a way and a landmark.
Keyframe sightseeing_pose(City *city, const Sights *sights, double seconds);
