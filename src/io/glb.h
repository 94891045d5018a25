// Binary glTF, with its images inside.
#pragma once

#include "io/exporter.h"

#define GLB_LIMIT "the 4 GiB that a .glb holds"

// Writes to the open output, and leaves committing it to the caller.
bool write_glb(Exporter *exporter);
