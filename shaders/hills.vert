#version 330 core
#extension GL_GOOGLE_include_directive : require
// Places a corner of the terrain's mesh, on which land.frag paints.
// variants: CASTER FLAT_UNIFORMS OWN_DEPTH

#include "scene.glsl"
#include "shadow_space.glsl"
#include "uniforms_out.glsl"

layout(location = 0) in vec3 corner;
layout(location = 1) in vec2 lean; // x and z of the normal

#ifndef CASTER
centroid out vec3 on_hills;
#endif

void main() {
    vec3 position = scene.land_origin + corner - vec3(0.0, KERB + 0.02, 0.0);
#ifdef CASTER
    gl_Position = caster_position(position - vec3(0.0, scene.land_error * length(corner.xz), 0.0));
#else
    on_hills = position;
    gl_Position = scene.view_projection * vec4(position, 1.0);
    // Its depth is pushed back by its own error, so that it does not show through what lies on it.
    // Polygon offset would do, but has no limit where a slope is seen edge on.
    float facing = abs(dot(vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.0)), lean.y), normalize(sight_to(position))));
    float nearness = 1.0 / min(1.003 + scene.land_error / (facing + 1e-4), scene.land_push);
#if defined ORTHOGRAPHIC
    // The eye stands far off, so the shares of its distance are smaller.
    gl_Position = scene.view_projection * vec4(position + sight_to(position) * min(0.0003 + scene.land_error / (facing + 1e-4), 0.01), 1.0);
#elif defined OWN_DEPTH
    gl_Position.z = (gl_Position.z + gl_Position.w) * nearness - gl_Position.w * 1.0000003;
#else
    gl_Position.z *= nearness;
#endif
    pass_uniforms();
#endif
}
