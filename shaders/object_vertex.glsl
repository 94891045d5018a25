// Gives model.vert its inputs from an ObjectVertex and its ObjectTransform (frame/mesh_data.h).

#include "mesh_origin.glsl"

// Every batch mode must reach the same pixels.
invariant gl_Position;

uniform usamplerBuffer placements;
layout(location = 1) in uvec4 position_and_normal;
layout(location = 2) in uvec4 uv_colour_and_object;

vec3 corner, own_normal;
vec2 own_uv, finish_and_tinted;
vec4 own_colour;
mat3x4 rows;
float lift;
const vec4 tint_and_signal = vec4(1.0);
const float highlighted = 0.0;

void read_object_vertex() {
    uvec4 rest = uv_colour_and_object;
    corner = uintBitsToFloat(position_and_normal.xyz);
    own_normal = vec3(ivec3(position_and_normal.www >> uvec3(0, 10, 20) & 1023u) - 512);
    own_uv = uintBitsToFloat(rest.xy);
    own_colour = vec4(ivec4(rest.zzzz >> uvec4(0, 8, 16, 24) & 255u)) * (1.0 / 255.0);
    finish_and_tinted = vec2(int(rest.w & 255u), 0.0);

    int first = 2 * int(mesh_origin.y) + 4 * int(rest.w >> 8);
    uvec4 origin_and_lift = texelFetch(placements, first + 3);
    // Subtracting in integers keeps an object exact however far it is from the origin.
    vec3 whole = vec3(ivec3(origin_and_lift.xyz) - scene.eye_cm) * 0.01 - scene.eye_remainder;
    for (int i = 0; i < 3; i++) {
        rows[i] = uintBitsToFloat(texelFetch(placements, first + i));
        rows[i].w += whole[i];
    }
    lift = uintBitsToFloat(origin_and_lift.w);
}
