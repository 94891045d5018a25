// What one frame cost.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum Stage {
    STAGE_LAYOUT,
    STAGE_PLAN,
    STAGE_MESH,
    STAGE_UPLOAD,
    STAGE_CULL, // with the choice of detail and the far layer
    STAGE_SUBMIT,
    STAGE_COUNT
} Stage;

extern const char *const STAGE_NAMES[STAGE_COUNT];

typedef struct FrameStats {
    // Wall time. Stages that workers interleave share their phase's time by the work each took.
    double ms[STAGE_COUNT];
    uint64_t draws, triangles; // counted where they are issued, in all passes
    uint64_t buildings;        // drawn as meshes or boxes
    uint64_t far_buildings;    // drawn into the far layer
    uint64_t districts_built, lots_built, meshes_built, bytes_uploaded;
    uint64_t meshes_pending; // left for later frames by a time budget
    size_t gpu_bytes;        // the meshes that this engine holds
    size_t city_bytes;       // the layout cache
} FrameStats;
