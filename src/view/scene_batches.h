// A scene's parts, grouped into the meshes that a strategy makes of them.
#pragma once

#include "frame/strategy.h"
#include "kit/model_scene.h"

typedef enum Grouping {
    GROUP_APART,    // a batch for each part
    GROUP_BY_PLACE, // for each material in a square
    GROUP_BY_MESH,  // for each material of a mesh, wherever its objects are
} Grouping;

typedef struct SceneBatch {
    Bounds bounds;
    uint32_t first_part, part_count;
    uint32_t rank; // of its material, among materials sorted by the state that they need
} SceneBatch;

enum { BATCHES_A_BLOCK = 32, RANK_BITS = 14 };

// Glass is always apart. Zero is valid and empty.
typedef struct SceneBatches {
    Grouping grouping;
    int cells; // along a side of a square
    ARRAY(ScenePart) parts;
    ARRAY(Bounds) part_bounds;
    ARRAY(SceneBatch) batches; // by material, and then along a Morton curve
    ARRAY(Bounds) blocks;      // of consecutive batches
} SceneBatches;

// Does nothing if they are grouped for such a strategy already. False when memory runs out.
bool scene_batches_prepare(SceneBatches *table, const ModelScene *scene, const Strategy *strategy);
void scene_batches_free(SceneBatches *table);

// About what a table, and a frame's lists, take for each part.
enum { SCENE_BYTES_A_PART = 512 };
