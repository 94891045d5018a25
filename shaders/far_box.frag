#version 330 core
#extension GL_GOOGLE_include_directive : require
// Shades a box, a roof or a green of the far city.
// variants: MASK HIGH_QUALITY SHADOWS NIGHT OWN_DEPTH GROUND RELIEF

#include "scene.glsl"
#include "uniforms_in.glsl"
#include "far_light.glsl"
#include "far_depth.glsl"
#include "windows.glsl"

centroid in vec4 from_the_eye;
flat in vec4 plane;

out vec4 colour;

#ifndef MASK
centroid in vec3 own_cells;
flat in ivec4 look; // see far_box.vert

vec3 root_colour(int word) {
    return vec3(ivec3(word, word >> 8, word >> 16) & 0xFF) / 255.0;
}

vec4 shade(vec3 position, float depth, vec3 cells) {
    vec3 normal = plane.xyz;
    vec3 facing = facing_normal(look.z & 3);
    vec2 on_wall = face_coordinates(cells, facing);
    int cell = int(floor(facing.x != 0.0 ? cells.z : cells.x));

    // These triangles are too small for derivatives to mean much.
    vec2 sight = face_coordinates(position, normal) / max(-dot(position, normal), 1e-3);
    vec2 width = depth * pixel_size * sqrt(1.0 + sight * sight);
    vec2 reach = vec2(ivec2(look.y >> 8, look.y >> 16) & 0xFF) * 0.01;
    float glass = window_share((fract(on_wall) - 0.5) * CELL, reach, look.y & 0xFF, cell, facing.x - facing.z > 0.0, width, sight);

    float upstairs = clamp((cells.y - 1.0) * CELL / width.y + 0.5, 0.0, 1.0);
    vec3 albedo = mix(root_colour(look.w), root_colour(look.x), upstairs);
    glass = (look.x >> 24 & 0xFF) == FAR_WATER ? 1.0 : clamp(glass, 0.0, 1.0);
    return shade_far(FarSurface(albedo, normal, glass, room_noise(on_wall, look.z >> 2), light_levels(position.xz)), position, depth);
}
#endif

void main() {
    // llvmpipe corrects a centroid's perspective as for the pixel's centre. The plane undoes that.
    float along = dot(plane.xyz, from_the_eye.xyz);
    float scale = abs(along) > 0.1 ? clamp(plane.w / along, 0.5, 2.0) : 1.0;
#if (defined GROUND && defined RELIEF) || defined ORTHOGRAPHIC
    scale = 1.0; // it follows the terrain and has no one plane, or there is no perspective
#endif
#ifdef OWN_DEPTH
    write_far_depth(1.0 / (from_the_eye.w * scale));
#endif
#ifdef MASK
    colour = vec4(1.0);
#else
    colour = shade(from_the_eye.xyz * scale, from_the_eye.w * scale, own_cells * scale);
#endif
}
