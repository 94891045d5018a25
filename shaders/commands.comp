#version 430 core
#extension GL_GOOGLE_include_directive : require
// Writes a draw command for each record that cull.comp kept. A prefix sum gives each its place, so
// the order is the list's, however the invocations are scheduled.

#include "records.glsl"

struct Command {
    uint index_count, instance_count, first_index, base_vertex, base_instance;
};

layout(std430, binding = BINDING_COMMANDS) writeonly buffer Commands {
    uint command_count;
    Command commands[];
};

// Where a draw cannot read the count, a culled record keeps its slot and draws no instance.
layout(location = 2) uniform bool compacts;

shared uint in_earlier_groups;

void main() {
    uint own = gl_LocalInvocationID.x, group = gl_WorkGroupID.x, slot = gl_GlobalInvocationID.x;
    if (own == 0u) {
        in_earlier_groups = 0u;
    }
    synchronise();
    for (uint earlier = own; earlier < group; earlier += uint(CULL_GROUP)) {
        atomicAdd(in_earlier_groups, groups[earlier].count);
    }
    synchronise();

    uint word = groups[group].bits[own / 32u], bit = 1u << (own % 32u);
    uint place = in_earlier_groups + uint(bitCount(word & (bit - 1u)));
    for (uint i = 0u; i < own / 32u; i++) {
        place += uint(bitCount(groups[group].bits[i]));
    }
    bool drawn = (word & bit) != 0u;
    if (compacts ? drawn : slot < slot_count) {
        uint record = record_of(slot);
        commands[compacts ? place : slot] = Command(records[record].index_count, uint(drawn), records[record].first_index,
                                                    records[record].base_vertex, record);
    }
    if (slot == slot_count - 1u) {
        command_count = place + uint(drawn);
    }
}
