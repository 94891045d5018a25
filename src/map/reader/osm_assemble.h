#pragma once

#include "map/reader/osm_store.h"

// Makes features of the stored ways and relations, and adds them to the draft.
bool osm_assemble(OsmStore *store, Error *error);
