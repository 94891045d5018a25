// Opens a map. The reader and its libraries are a module, which is loaded only now.
#pragma once

#include "map/map.h"

// NULL, with the cause and the way out. No thread outlives the call.
Map *map_load(const MapOptions *options, Error *error);

// Bare ground in the options' frame, which stands in for a map that is missing.
Map *map_blank(const MapOptions *options, uint64_t digest, Error *error);

// As far as that can be known, for the caller to free. The file's own name is kept, even if it is a
// link. NULL when memory runs out.
char *absolute_path(const char *path);
