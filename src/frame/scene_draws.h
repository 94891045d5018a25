// The draws of a model that stands in for a city. Its objects are baked and kept as the batch mode
// says, like buildings, and not instanced from their set like the models in frame/models.h.
#pragma once

#include "frame/strategy.h"
#include "kit/model_set.h"

enum { SCENE_PICTURE = -1 }; // the other passes are cascades

// Consecutive draws that need the same program, image and sides.
typedef struct SceneRun {
    int pass;
    const ModelMaterial *material; // of the first
    uint32_t first_draw, draw_count;
} SceneRun;

// Glass is blended from far to near, so it can be neither merged nor culled on the device. Casters
// are the same in every mode, as a city's are.
static inline Strategy scene_strategy(const Strategy *asked, int pass, bool glass) {
    Strategy strategy = *asked;
    if (pass != SCENE_PICTURE) {
        strategy = MODEL_STRATEGY;
    } else if (glass && asked->batch != BATCH_BUILDING && asked->batch != BATCH_POOLED) {
        strategy.batch = asked->state == STATE_SHARED ? BATCH_MULTIDRAW : BATCH_POOLED;
    }
    return strategy;
}
