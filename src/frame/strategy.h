// A way to draw the city is one row of data.
#pragma once

#include "base/error.h"
#include "kit/levels.h"
#include "kit/units.h"

typedef enum Batch {
    BATCH_SEGMENT,
    BATCH_WALL,
    BATCH_BUILDING,
    BATCH_CHUNK,
    BATCH_POOLED,
    BATCH_MULTIDRAW,
    BATCH_INSTANCED,
    BATCH_INDIRECT,
    BATCH_COUNT
} Batch;

typedef enum Cull { CULL_NONE, CULL_FRUSTUM, CULL_OCCLUSION, CULL_HIZ, CULL_COUNT } Cull;

// What changes between the draws of buildings. Every level but the first sets a transform.
typedef enum DrawState {
    STATE_SHARED,  // nothing
    STATE_UNIFORM, // each draw sets its own transform
    STATE_BLOCK,   // each draw binds its transform's range of one uniform buffer instead
    STATE_TEXTURE, // as STATE_UNIFORM, and each material of a mesh is a draw with its own texture
    STATE_PROGRAM, // as that, and each kind of material has its own program
    STATE_COUNT
} DrawState;

typedef enum DrawSort { SORT_DEPTH, SORT_STATE, SORT_COUNT } DrawSort;

// How a mesh's bytes reach its buffer.
typedef enum UploadMethod {
    UPLOAD_PERSISTENT, // a mapped ring and a copy on the device; glBufferSubData where there is
                       // none
    UPLOAD_SUBDATA,
    UPLOAD_ORPHAN, // glBufferData gives the buffer new storage first
    UPLOAD_MAP,
    UPLOAD_COUNT
} UploadMethod;

// A chunk lies within one tile. The default is a quarter of one: about twenty buildings.
enum { DEFAULT_CHUNK_CELLS = TILE_CELLS / 2, MAX_CHUNK_CELLS = TILE_CELLS };

// The members after `cull` have their defaults at zero.
typedef struct Strategy {
    Merge merge;
    Batch batch;
    Detail detail;
    Cull cull;
    DrawState state;
    DrawSort sort;
    UploadMethod upload;
    int chunk;     // the side of a chunk in cells: see strategy_chunk_cells
    bool of_model; // it draws a model's objects in place of buildings
} Strategy;

extern const char *const BATCH_NAMES[BATCH_COUNT];
extern const char *const CULL_NAMES[CULL_COUNT];
extern const char *const STATE_NAMES[STATE_COUNT];
extern const char *const SORT_NAMES[SORT_COUNT];
extern const char *const UPLOAD_NAMES[UPLOAD_COUNT];

// Instances keep each distinct mesh once, so this fits wherever the model does.
#define MODEL_STRATEGY                                                                             \
    ((Strategy){                                                                                   \
        .batch = BATCH_INSTANCED, .detail = DETAIL_AUTO, .cull = CULL_FRUSTUM, .of_model = true})

Merge batch_highest_merge(Batch batch);

static inline int strategy_chunk_cells(const Strategy *strategy) {
    return strategy->chunk ? strategy->chunk : DEFAULT_CHUNK_CELLS;
}

// Whether buildings with meshes of their own are meshed a chunk at a time.
static inline bool batch_makes_chunks(Batch batch) {
    return batch == BATCH_CHUNK || batch == BATCH_INSTANCED;
}

// Whether the device is handed buildings that the processor has not tested.
static inline bool strategy_culls_on_device(const Strategy *strategy) {
    return strategy->batch == BATCH_INDIRECT && strategy->cull != CULL_OCCLUSION;
}

// Whether the processor culls by occlusion. The depth pyramid serves only buildings with meshes of
// their own, so the skyline still hides the boxes and the far city of DETAIL_AUTO.
static inline bool strategy_culls_by_horizon(const Strategy *strategy) {
    return strategy->cull == CULL_OCCLUSION ||
           (strategy->cull == CULL_HIZ && strategy->detail == DETAIL_AUTO);
}

// Deferred shading reads no texture while it draws, so it could not show a bind.
static inline bool strategy_needs_forward(const Strategy *strategy) {
    return strategy->state >= STATE_TEXTURE;
}

// Refuses a combination that means nothing, and says why.
bool strategy_check(const Strategy *strategy, Error *error);

// The part of that check which refuses values that no model has.
bool strategy_check_model(const Strategy *strategy, Error *error);
