#version 430 core
// Switches off the indirect draws whose bounds lie outside the frustum. Commands keep their
// places, and so their front-to-back order.

layout(local_size_x = 64) in;

struct Command {
    uint index_count, instance_count, first_index;
    int base_vertex;
    uint base_instance;
    uint tile, first_placement;
    float bounds[6]; // least, then greatest corner, from the eye
};

layout(std430, binding = 0) buffer Commands {
    Command commands[];
};

uniform vec3 inward[4];
uniform uint command_count;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= command_count) {
        return;
    }
    float bounds[6] = commands[index].bounds;
    vec3 least = vec3(bounds[0], bounds[1], bounds[2]);
    vec3 greatest = vec3(bounds[3], bounds[4], bounds[5]);
    bool inside = true;
    for (int side = 0; side < 4; side++) {
        vec3 deepest = mix(least, greatest, greaterThan(inward[side], vec3(0.0)));
        inside = inside && dot(inward[side], deepest) >= 0.0;
    }
    commands[index].instance_count = inside ? 1u : 0u;
}
