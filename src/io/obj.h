// Wavefront .obj, with its .mtl and images beside it.
#pragma once

#include "io/exporter.h"

#define OBJ_LIMIT "the 2,147,483,647 vertices that readers of .obj can index"

// Adds the .mtl and every image that may be written beside an .obj.
bool obj_list_companions(const char *path, RunFiles *files, Error *error);

// Writes to the open output, and leaves committing it to the caller.
bool write_obj(Exporter *exporter);
