// A source with no buildings and no ground, but a model on a plain at its lowest point. The
// options' width and depth count its copies.
#pragma once

#include "city/city.h"

// The set must outlast the city, and every city that is created again from it.
City *model_city_create(const ModelSet *set, uint64_t digest, const CityOptions *options,
                        Error *error);

// Of that city, without creating it.
CityProfile model_city_profile(const ModelSet *set, const CityOptions *options);
