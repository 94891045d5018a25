#version 330 core
// One triangle that covers the viewport, with the texture repeated across it.

uniform vec2 repeats;

out vec2 uv;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    uv = corner * repeats;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.5, 1.0);
}
