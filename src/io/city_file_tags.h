// The "tags" of a city file's map: corrections to its buildings, as OpenStreetMap would have them.
#pragma once

#include "io/json_read.h"
#include "map/map_city.h"

// Needs the map's module, unless there are none.
bool corrections_read(const JsonNode *member, NamedCorrections *corrections, Error *error);

// An object, which may be empty. NULL when memory runs out.
json_t *corrections_json(const City *city);
