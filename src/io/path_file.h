// Camera paths as JSON files. On a map their points are positions on the earth; `map` may be NULL.
#pragma once

#include "base/error.h"
#include "kit/path.h"
#include "map/options.h"

enum { MAX_PATH_KEYS = 100000 };

// Replaces `path`, which the caller frees with array_free. A failure leaves it as it was.
bool path_load(const char *file_name, const Map *map, Path *path, Error *error);

// Writes a path of at least one key, to the millimetre and the millisecond.
bool path_save(const char *file_name, const Map *map, const Path *path, Error *error);
