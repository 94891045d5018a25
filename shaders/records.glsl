// What the two steps of culling on the device share. The frame's runs of records are laid end to
// end, and each invocation takes one slot of that list.

#include "submit_measures.h"

layout(local_size_x = CULL_GROUP) in;

// An ObjectRecord of render/mesh_store.h.
struct Record {
    ivec3 least;
    uint index_count;
    ivec3 greatest;
    uint first_index;
    uvec2 origin;
    uint base_vertex, unused;
};

// Which of a work group's slots are drawn, and how many.
struct Verdicts {
    uint count;
    uint bits[CULL_GROUP / 32];
};

layout(std430, binding = BINDING_RECORDS) readonly buffer Records {
    Record records[];
};

layout(std430, binding = BINDING_RUNS) readonly buffer Runs {
    uvec2 runs[]; // the first slot, and its record
};

layout(std430, binding = BINDING_VERDICTS) buffer Groups {
    Verdicts groups[];
};

layout(location = 0) uniform uint slot_count;
layout(location = 1) uniform uint run_count;

// GLSL 4.30 does not promise that a barrier alone shows what others wrote to shared variables.
void synchronise() {
    memoryBarrierShared();
    barrier();
}

uint record_of(uint slot) {
    uint low = 0u, high = run_count;
    while (high - low > 1u) {
        uint middle = (low + high) / 2u;
        bool before = slot < runs[middle].x;
        low = before ? low : middle;
        high = before ? middle : high;
    }
    return runs[low].y + slot - runs[low].x;
}
