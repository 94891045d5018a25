#version 330 core
#extension GL_GOOGLE_include_directive : require
// Makes a corner of the triangle round a lamp's glow: see frame/frame.h.

#include "scene.glsl"

layout(location = 0) in vec4 middle_and_radius;
layout(location = 1) in vec4 tint;

out vec2 in_glow; // the glow ends at a length of 1
flat out vec3 glow_tint;

void main() {
    int corner = gl_VertexID % 3;
    in_glow = corner == 0 ? vec2(0.0, 2.0) : vec2(corner == 1 ? -1.732 : 1.732, -1.0);
    glow_tint = tint.rgb;
    // It is brought forward by its radius, or the road and the vehicle would cut into it.
    vec3 middle = middle_and_radius.xyz;
    middle -= sight_to(middle) * min(middle_and_radius.w * scene.pixel_size + 0.2 / length(middle), 0.5);
    float depth = dot(middle, scene.gaze);
    vec3 across = (in_glow.x * scene.ray_per_x + in_glow.y * scene.ray_per_y) * middle_and_radius.w;
    gl_Position = scene.view_projection * vec4(middle + across * depth, 1.0);
}
