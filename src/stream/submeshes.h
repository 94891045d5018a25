// Cuts a mesh into the draws that an engine with per-draw state would make of it.
#pragma once

#include "base/triangulate.h"
#include "frame/mesh_data.h"

// Fills `data->submeshes`: one for each part, or from STATE_TEXTURE on for each material of each
// part, whose triangles it gathers. Each part's vertices then count from its own corner.
// False when memory runs out.
bool submeshes_make(MeshData *data, DrawState state, IndexList *scratch);
