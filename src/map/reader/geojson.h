#pragma once

#include "map/reader/draft.h"
#include "map/reader/input.h"

// Streams a FeatureCollection, or any number of features one after another.
bool geojson_read(MapDraft *draft, MapInput *input, Error *error);
