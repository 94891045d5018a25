#version 330 core
#extension GL_GOOGLE_include_directive : require
// Places a corner of the terrain's mesh, on which land.frag paints.
// variants: CASTER FLAT_UNIFORMS OWN_DEPTH

#include "scene.glsl"
#include "shadow_space.glsl"
#include "uniforms_out.glsl"

layout(location = 0) in vec3 corner;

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
    // A little further off than it is, for those who look straight at it.
#ifdef OWN_DEPTH
    gl_Position.z = (gl_Position.z + gl_Position.w) * 0.997 - gl_Position.w * 1.0000003;
#else
    gl_Position.z *= 0.997;
#endif
    pass_uniforms();
#endif
}
