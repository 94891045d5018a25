#version 330 core
#extension GL_GOOGLE_include_directive : require
// Lights the far layer, which says what stands at each pixel and how near it is.
// variants: MASK HIGH_QUALITY SHADOWS NIGHT RELIEF FLAT_UNIFORMS

#include "scene.glsl"
#include "uniforms_in.glsl"
#include "far_light.glsl"
#include "far_depth.glsl"

// See frame/far_layer.h.
uniform sampler2DRect far_inverse_depth;
uniform usampler2DRect far_surfaces;

out vec4 colour;

vec3 far_normal(int surface) {
    int from_middle = ((surface >> 23) & 63) - 32;
    float x = abs(float(from_middle)) / 16.0 - 1.0;
    float rise = float((surface >> 29) & 7);
    return normalize(vec3(x, rise / (7.00001 - rise), from_middle < 0 ? 1.0 - abs(x) : abs(x) - 1.0));
}

vec4 shade(float depth, int rhythm) {
    int surface = int(texelFetch(far_surfaces, ivec2(gl_FragCoord.xy)).r);
    vec3 albedo = (vec3(ivec3(surface, surface >> 6, surface >> 12) & 63) * 4.0 + 1.5) * (1.0 / 255.0);
    vec3 normal = far_normal(surface);
    vec3 position = pixel_ray() * depth;
    vec3 cells = (position + eye_in_tile) * (1.0 / CELL);

    // Windows: one column at a time while a cell covers a pixel, then their mean.
    bool across_x = abs(normal.x) > abs(normal.z);
    int cell = int(floor(across_x ? cells.z : cells.x));
    float columns = mix(float((rhythm >> (cell & 7)) & 1), window_columns(rhythm),
                        clamp(1.2 * depth * pixel_size / CELL - 0.5, 0.0, 1.0));
    float room = room_noise(face_coordinates(cells, normal), int(floor((across_x ? cells.x : cells.z) + 0.5)));
    float glass = float((surface >> 18) & 31) * (1.0 / 31.0) * columns;
    return shade_far(FarSurface(albedo, normal, glass, room, light_levels(position.xz)), position, depth);
}

void main() {
    float inverse_depth = texelFetch(far_inverse_depth, ivec2(gl_FragCoord.xy)).r;
    if (inverse_depth == 0.0) {
        discard;
    }
    write_far_depth(inverse_depth);
#ifdef MASK
    colour = vec4(1.0);
#else
    colour = shade(1.0 / inverse_depth, floatBitsToInt(inverse_depth) & 0xFF);
#endif
}
