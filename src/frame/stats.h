// What one frame cost.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum Stage {
    STAGE_LAYOUT,
    STAGE_PLAN,
    STAGE_MESH,
    STAGE_UPLOAD,
    STAGE_CULL, // with the choice of detail
    STAGE_FAR,  // the processor's work on the far city
    STAGE_SUBMIT,
    STAGE_COUNT
} Stage;

extern const char *const STAGE_NAMES[STAGE_COUNT];

// A frame's passes on the device, in order.
typedef enum GpuPass {
    GPU_PASS_SHADOWS,
    GPU_PASS_BUILDINGS,
    GPU_PASS_BOXES,
    GPU_PASS_GROUND,
    GPU_PASS_SHADING, // only where it is deferred
    GPU_PASS_FAR,
    GPU_PASS_BACKDROP, // and traffic
    GPU_PASS_RESOLVE,  // of the samples, and the enlargement of a scaled picture
    GPU_PASS_COUNT
} GpuPass;

extern const char *const GPU_PASS_NAMES[GPU_PASS_COUNT];

typedef struct FrameStats {
    // Wall time. Stages that workers interleave share their phase's time by the work each took.
    double ms[STAGE_COUNT];
    uint64_t draws, triangles; // counted where they are issued, in all passes
    uint64_t uniform_updates, texture_binds, program_switches; // likewise
    uint64_t buffer_switches, range_binds; // of vertex arrays, and of ranges of uniform buffers
    uint64_t buildings;                    // drawn as meshes or boxes
    uint64_t far_buildings;                // drawn singly in the far city
    uint64_t districts_built, lots_built, meshes_built, bytes_uploaded;
    uint64_t meshes_pending;    // and tiles, that a live frame left for later ones
    size_t gpu_bytes;           // the meshes that this engine holds
    size_t gpu_bytes_estimated; // the part of those that is assumed for each buffer, not counted
    size_t coarsened_for; // the memory budget for which the distance was drawn coarser; else 0
    size_t city_bytes;    // the layout cache

    // The device's time on each pass, for the last frame that it has finished, which is a few
    // frames back. There is none at first, nor where timer queries cannot be trusted.
    bool has_pass_ms;
    double pass_ms[GPU_PASS_COUNT];
} FrameStats;
