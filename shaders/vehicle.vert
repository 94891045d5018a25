#version 330 core
#extension GL_GOOGLE_include_directive : require
// Places a corner of a vehicle or, with GROUND, of the sheet that takes its shadow and its beams.
// variants: CASTER GROUND NIGHT RELIEF

#include "scene.glsl"
#include "shadow_space.glsl"
#include "uniforms_in.glsl"
#include "terrain.glsl"

// See kit/vehicle.h and frame/street_life.h.
layout(location = 0) in vec3 corner;
layout(location = 1) in vec4 normal_and_part;
layout(location = 2) in vec4 middle_and_scale;
layout(location = 3) in vec4 forward_and_braking;
layout(location = 4) in vec4 paint;

#if defined GROUND
out vec2 on_sheet;
flat out vec3 sheet; // half the vehicle's length and width, and the marks' strength
#elif !defined CASTER
centroid out vec4 from_the_eye; // and the height above the road
flat out vec4 face;              // its normal and its part
flat out vec4 finish;            // the paint, and how hard it brakes
#endif

void main() {
    vec3 forward = forward_and_braking.xyz;
    Relief under = relief_at(middle_and_scale.xz);
    vec3 right = normalize(cross(forward, middle_and_scale.y < under.level + 0.5 ? under.normal : vec3(0.0, 1.0, 0.0)));
    mat3 axes = mat3(forward, cross(right, forward), right);
    vec3 own = corner;
#ifdef GROUND
    sheet = vec3(abs(corner.xz), paint.a);
    own.xz += sign(own.xz) * 0.6;
#ifdef NIGHT
    own.xz += own.x > 0.0 ? vec2(15.0, sign(own.z) * 2.6) : vec2(-1.5, 0.0);
#endif
    on_sheet = own.xz;
    // Clear of a map's markings, and further off of its roads, which then have no kerbs.
    own.y = 0.05 + min(0.002 * length(middle_and_scale.xyz), KERB);
    own *= sign(paint.a);
#endif
    vec3 position = middle_and_scale.xyz + axes * own * middle_and_scale.w;
#ifdef CASTER
    gl_Position = caster_position(position);
#else
    gl_Position = scene.view_projection * vec4(position, 1.0);
#ifndef GROUND
    from_the_eye = vec4(position, own.y);
    face = vec4(axes * normalize(normal_and_part.xyz), normal_and_part.w);
    finish = vec4(decode_srgb(paint.rgb), forward_and_braking.w);
#endif
#endif
}
