// Camera paths as JSON files.
#pragma once

#include "base/error.h"
#include "kit/path.h"

enum { MAX_PATH_KEYS = 100000 };

// Replaces `path`, which the caller frees with array_free. A failure leaves it as it was.
bool path_load(const char *file_name, Path *path, Error *error);

// Writes a path of at least one key, to the millimetre and the millisecond.
bool path_save(const char *file_name, const Path *path, Error *error);
