// The materials, textures and images of a .glb.
#pragma once

#include "io/export_materials.h"
#include "io/json_print.h"

// Members of the root, each after a comma. The images are in buffer views from `first_view` on.
void glb_print_materials(JsonPrinter *out, const ExportMaterials *materials, uint64_t first_view);
