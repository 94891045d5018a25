#version 330 core
#extension GL_GOOGLE_include_directive : require
// One triangle that covers the viewport, at the far end of the reversed depth range.
// variants: FLAT_UNIFORMS

#include "scene.glsl"
#include "uniforms_out.glsl"

uniform float farthest_depth;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(corner, farthest_depth, 1.0);
    pass_uniforms();
}
