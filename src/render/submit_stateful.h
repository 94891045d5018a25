// Draws buildings as most engines do, with state of its own for each draw: see DrawState.
#pragma once

#include "render/own_textures.h"
#include "render/submit.h"
#include "render/variants.h"

typedef struct QueuedDraw {
    const StoredMesh *mesh;
    const Submesh *submesh;
} QueuedDraw;

// Zero is a valid start.
typedef struct Stateful {
    OwnTextures own;
    ARRAY(QueuedDraw) queue;
} Stateful;

typedef struct StatefulPass {
    Pass pass;
    Variant variant; // in use, with the strategy's batch_features
    Variants *variants;
    const Materials *materials;
    const Strategy *strategy;
} StatefulPass;

bool stateful_draw(Stateful *stateful, const StatefulPass *pass, const DrawList *draws,
                   Error *error);
void stateful_free(Stateful *stateful);
