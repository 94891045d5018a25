// Tells maps from city files, and from formats that are not read, by name and first bytes.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct FileStart {
    const char *name, *bytes;
    size_t size;
} FileStart;

// Whether the name is one that a map of a format that is read would have.
bool named_as_map(const char *name);

// False, with its name and the way out, if the file is of a known format that is not read.
bool check_map_format(FileStart file, Error *error);

// Whether a file is meant as a map rather than as a city file.
bool map_file_recognised(const char *path);
