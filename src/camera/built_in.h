// The built-in cameras, of which motion.c picks one.
#pragma once

#include "camera/motion.h"

// The two cameras that circle a city, once a minute.
// Each makes room for the buildings that the city has, if its seed is `seed`, and otherwise for the
// tallest that any seed could have, so that it holds still while the city regenerates. `sights` may
// be NULL.
Keyframe aerial_pose(City *city, const Sights *sights, uint32_t seed, double seconds);
Keyframe overview_pose(City *city, const Sights *sights, uint32_t seed, double seconds);

// The camera that drives down a street at eye height.
// Along the first street of the sights and back again; without one, straight on for ever.
Keyframe street_pose(City *city, const Sights *sights, double seconds);

// The tour: an endless flight that depends on the options, the stored buildings and its own seed,
// but never on the generated buildings. It is below the highest possible roof only in the middle
// of an avenue or outside the town, so it is safe whichever seed the city has.
Keyframe tour_pose(const City *city, uint32_t seed, double seconds);

// The tour of a city that has sights: along each of its ways in turn, and between them round a
// landmark. It rises over whatever stands in its way, and begins again after the last.
// There must be a way and a landmark.
Keyframe sightseeing_pose(City *city, const Sights *sights, double seconds);

// Any built-in camera, fitted to a model that stands in for the city.
Keyframe round_model_pose(MotionKind kind, const Bounds *bounds, double fov, double seconds);
