// Reads OpenStreetMap's PBF or XML into a draft.
#pragma once

#include "map/reader/draft.h"
#include "map/reader/input.h"

// Under a sieve, the input may be opened again for further passes.
bool osm_read(MapDraft *draft, MapInput *input, bool pbf, Error *error);
