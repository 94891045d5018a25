// A way to draw the city is one row of data.
#pragma once

#include "base/error.h"
#include "kit/levels.h"

typedef enum Batch {
    BATCH_SEGMENT,
    BATCH_WALL,
    BATCH_BUILDING,
    BATCH_CHUNK,
    BATCH_INSTANCED,
    BATCH_INDIRECT,
    BATCH_COUNT
} Batch;

typedef enum Cull { CULL_NONE, CULL_FRUSTUM, CULL_OCCLUSION, CULL_COUNT } Cull;

typedef struct Strategy {
    Merge merge;
    Batch batch;
    Detail detail;
    Cull cull;
} Strategy;

extern const char *const BATCH_NAMES[BATCH_COUNT];
extern const char *const CULL_NAMES[CULL_COUNT];

Merge batch_highest_merge(Batch batch);

// Refuses a merge level that the batch mode cannot draw.
bool strategy_check(const Strategy *strategy, Error *error);
