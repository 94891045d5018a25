#version 330 core
// The glow of a vehicle's lamp, as light to add to the picture.

in vec2 in_glow;
flat in vec3 glow_tint;

out vec4 colour;

void main() {
    float inside = max(1.0 - dot(in_glow, in_glow), 0.0);
    colour = vec4(glow_tint * (inside * inside * inside), 0.0);
}
