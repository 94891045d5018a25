#version 330 core
#extension GL_GOOGLE_include_directive : require
// The backdrop above the horizon: sky, sun, clouds, and at night the moon and stars.
// variants: HIGH_QUALITY NIGHT FLAT_UNIFORMS

#include "scene.glsl"
#include "uniforms_in.glsl"
#include "light.glsl"

out vec4 colour;

float smooth_noise(vec2 place) {
    ivec2 cell = ivec2(floor(place));
    vec2 blend = smoothstep(0.0, 1.0, fract(place));
    return mix(mix(cell_noise(ivec3(cell, 1)), cell_noise(ivec3(cell + ivec2(1, 0), 1)), blend.x),
               mix(cell_noise(ivec3(cell + ivec2(0, 1), 1)), cell_noise(ivec3(cell + 1, 1)), blend.x),
               blend.y);
}

float cloud_cover(vec3 direction) {
    const mat2 TURN = mat2(1.9, 1.3, -1.3, 1.9);
    vec2 place = direction.xz / (direction.y + 0.25) * vec2(2.6, 3.4) + 40.0;
    vec2 finer = TURN * place;
    vec2 finest = TURN * finer;
    float density = 0.55 * smooth_noise(place) + 0.27 * smooth_noise(finer) + 0.13 * smooth_noise(finest);
#ifdef HIGH_QUALITY
    density += 0.07 * smooth_noise(TURN * finest) + 0.04 * smooth_noise(TURN * TURN * finest) - 0.055;
#endif
    return smoothstep(0.52, 0.74, density) * smoothstep(0.02, 0.22, direction.y);
}

float disc(vec3 direction, vec3 centre, float radius) {
    return clamp((radius - distance(direction, centre)) / pixel_size, 0.0, 1.0);
}

void main() {
    vec3 direction = normalize(pixel_ray());
    float low = 1.0 - max(direction.y, 0.0);
    low *= low;
    vec3 haze = haze_colour(direction);
    vec3 sky = mix(zenith_colour, horizon_colour, low * low) + (haze - horizon_colour) * low;

    float from_sun = 1.0 - dot(direction, to_sun);
    sky += (light_colour + glow_colour) * (1.0 - night) *
           (0.0012 / (from_sun + 0.002) + 8.0 * disc(direction, to_sun, 0.012));
#ifdef NIGHT
    vec3 star_place = direction * 160.0;
    float star = max(cell_noise(ivec3(floor(star_place))) * 60.0 - 59.0, 0.0) *
                 max(1.0 - 3.0 * length(fract(star_place) - 0.5), 0.0);
    sky += smoothstep(0.9, 1.0, night) * (star * (1.0 - low) + disc(direction, to_light, 0.014));
#endif
    vec3 cloud = haze * 0.75 + light_colour * 0.36 + glow_colour * 0.15;
    colour = display_colour(mix(sky, cloud, 0.85 * cloud_cover(direction)));
}
