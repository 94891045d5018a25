// The ways to hand a list of meshes to GL. Only these files issue a frame's mesh draws, and
// submit_batches.c chooses among them.
#pragma once

#include "render/depth_pyramid.h"
#include "render/mesh_store.h"

// A run of draws with one program.
typedef struct Pass {
    const MeshStore *store;
    FrameStats *stats;
    GLint colour_uniform; // where each draw gets a colour of its own; else -1
    bool flushes;         // hand the work over in instalments: see pass_count_draw
} Pass;

// Call just before each draw call. `identity` picks the draw's colour.
void pass_count_draw(const Pass *pass, uint64_t identity, uint64_t triangles);

// Direct: a vertex array bind and a draw for each buffer.
void direct_draw(const Pass *pass, MeshId mesh);

typedef struct PartRanges {
    ARRAY(GLsizei) counts;
    ARRAY(const void *) offsets;
    ARRAY(GLint) base_vertices;
} PartRanges;

// Some parts of a mesh in one multi-draw. False when memory runs out.
bool direct_draw_parts(const Pass *pass, MeshId mesh, const uint32_t *parts, size_t count,
                       PartRanges *scratch);

// Pooled: one vertex array over the store's shared buffer, and a base vertex for each mesh.
typedef struct Pooling {
    GLuint vertex_array;
    GLuint page_origins; // a texture, through which shaders read the store's table
} Pooling;

// Points the bound vertex array at the shared buffer.
void point_at_pool(const MeshStore *store);

// Gives each instance the origin in a record, from this one on.
void point_at_records(const MeshStore *store, size_t first);

// Goes before the draws of either kind, or those with state of their own.
void pooling_bind(Pooling *pooling, const MeshStore *store);
void pooled_draw(const Pass *pass, const DrawList *draws);
// False when memory runs out.
bool pooled_draw_at_once(const Pass *pass, const DrawList *draws, PartRanges *scratch);
void pooling_free(Pooling *pooling);

// Instanced: a draw for each kind of piece in each mesh, or more where only parts of it are seen.
// A mesh of a scene is one kind, which lies in the shared buffer and has a record for each
// instance.
typedef struct Instancing {
    GLuint vertex_array, templates, records_array;
    uint32_t first_vertex[PIECE_KINDS], index_offset[PIECE_KINDS];
    bool base_instance; // the device has it
} Instancing;

// Goes before the draws.
void instancing_bind(Instancing *instancing, const MeshStore *store);

// Each draw's stretch of `parts` must be in rising order.
void instancing_draw(const Instancing *instancing, const Pass *pass, const DrawList *draws,
                     const uint32_t *parts);
void instancing_free(Instancing *instancing);

// Indirect: compute shaders cull the meshes' records and write the commands of one multi-draw.
typedef enum CullPhase {
    PHASE_ALL,       // all that is in the frustum
    PHASE_OCCLUDERS, // of that, what looks large,
    PHASE_REST,      // and what the depth pyramid does not hide of the rest
    PHASE_COUNT
} CullPhase;

// Consecutive records, and the place of the first among all that the frame culls.
typedef struct RecordRun {
    uint32_t first_slot, first_record;
} RecordRun;

typedef struct Indirect {
    GLuint vertex_array, cull_programs[PHASE_COUNT], command_program;
    ARRAY(RecordRun) runs;
    uint32_t slots;
    int32_t lowest_cm; // of those records
    RefilledBuffer run_buffer, verdicts, commands;
    DepthPyramid pyramid;
    bool counts; // the device can read the number of commands from a buffer
} Indirect;

typedef struct IndirectPass {
    Pass pass;
    GLuint program; // that draws
    const Frame *frame;
    const Target *target;
    Uploader *uploader;
} IndirectPass;

bool indirect_draw(Indirect *indirect, const IndirectPass *pass, const DrawList *draws,
                   Error *error);
void indirect_free(Indirect *indirect);
