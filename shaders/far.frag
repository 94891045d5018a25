#version 330 core
#extension GL_GOOGLE_include_directive : require
// Lights the far layer, which says what stands at each pixel and how near it is.
// variants: MASK HIGH_QUALITY SHADOWS NIGHT FLAT_UNIFORMS

#include "scene.glsl"
#include "uniforms_in.glsl"
#include "light.glsl"
#include "glass.glsl"
#include "streets.glsl"

uniform sampler2D far_inverse_depth;
uniform usampler2D far_surfaces;
// For each material and building colour: the mean colour in sRGB, and the share of a segment that
// its window takes.
uniform sampler2D mean_colours;

out vec4 colour;

#ifndef MASK
vec4 shade(float depth) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int surface = int(texelFetch(far_surfaces, pixel, 0).r);
    int material = (surface >> 3) & (MAX_SURFACES - 1);
    vec4 mean = texelFetch(mean_colours, ivec2(material, surface >> 20), 0);
    vec3 normal = facing_normal(surface & 7);

    vec3 ray = pixel_ray();
    float ray_length = length(ray);
    vec3 direction = ray / ray_length;
    float distance = depth * ray_length;
    vec3 position = ray * depth;
    vec3 point = position + eye_in_tile;
    float height = max(point.y, 0.0);
    float upright = 1.0 - abs(normal.y);

    vec3 albedo = decode_srgb(mean.rgb);
    albedo = height < 1.0 && upright == 0.0 ? ground_from_afar(albedo, distance) : albedo;
    float direct = max(dot(normal, to_light), 0.0) * sunlit(position, normal, 0.9);
    vec3 light = outdoor_light(height, direct, 0.76 + 0.24 * normal.y, upright);

    // Windows: one column at a time while a cell covers a pixel, then their mean.
    float blur = depth * pixel_size / CELL;
    int cells = (surface >> 12) & 0xFF;
    int cell = int(floor((normal.x != 0.0 ? point.z : point.x) / CELL));
    float columns = mix(float((cells >> (cell & 7)) & 1), window_columns(cells),
                        clamp(1.2 * blur - 0.5, 0.0, 1.0));
    float room = room_noise(face_coordinates(point, normal) / CELL, int(floor(dot(point, abs(normal)) / CELL + 0.5)));
    vec3 lit = mix(albedo * light, glass_colour(mean_glass * light, direction, normal, room, height, blur),
                   mean.a * columns);

    bool slab = mean.a == 1.0;
    lit = city_from_afar(lit, slab ? slabs_start : distance);
    return display_colour(hazed(lit, direction, distance));
}
#endif

void main() {
    float inverse_depth = texelFetch(far_inverse_depth, ivec2(gl_FragCoord.xy), 0).r;
    if (inverse_depth == 0.0) {
        discard;
    }
    // Never as far as the backdrop, even where depth has only 24 bits.
    gl_FragDepth = max(near_plane * inverse_depth, 2e-7);
#ifdef MASK
    colour = vec4(1.0);
#else
    colour = shade(1.0 / inverse_depth);
#endif
}
