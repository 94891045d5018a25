// The three ways to hand buildings to GL. Only these files issue a frame's mesh draws.
#pragma once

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
} PartRanges;

// Some parts of a mesh in one multi-draw. False when memory runs out.
bool direct_draw_parts(const Pass *pass, MeshId mesh, const uint32_t *parts, size_t count,
                       PartRanges *scratch);

// Instanced: the visible meshes' pieces gathered by kind, and a draw for each kind.
typedef struct Instancing {
    GLuint vertex_array, templates;
    uint32_t first_vertex[MAX_PIECE_KINDS], index_offset[MAX_PIECE_KINDS];
    PieceList gathered;
    RefilledBuffer pieces;
    size_t kind_ends[MAX_PIECE_KINDS];
    uint64_t contents; // a digest of the meshes gathered, to skip a frame that shows the same
} Instancing;

// False when memory runs out.
bool instancing_prepare(Instancing *instancing, const MeshStore *store, const DrawList *draws,
                        Uploader *uploader);
void instancing_draw(const Instancing *instancing, const Pass *pass);
void instancing_free(Instancing *instancing);

// Indirect: a command for each building, culled by a compute shader, and one multi-draw.
typedef struct IndirectCommand {
    uint32_t index_count, instance_count, first_index, base_vertex, base_instance;
    MeshOrigin origin; // read as a vertex attribute, through base_instance
    float bounds[6];
} IndirectCommand;

typedef struct Indirect {
    GLuint vertex_array, cull_program;
    ARRAY(IndirectCommand) commands;
    RefilledBuffer buffer;
    uint64_t triangles;
} Indirect;

bool indirect_prepare(Indirect *indirect, const MeshStore *store, const Frame *frame,
                      Uploader *uploader, Error *error);
void indirect_draw(const Indirect *indirect, const Pass *pass);
void indirect_free(Indirect *indirect);
