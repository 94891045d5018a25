#version 330 core
#extension GL_GOOGLE_include_directive : require
// Blends into water what it mirrors of the picture. A mirrored ray runs, on screen, from its pixel towards
// its vanishing point, while its inverse depth falls evenly to 0. Where it leaves the picture, the plain
// sky that the water was lit with stays.
// variants: FLAT_UNIFORMS

#include "scene.glsl"
#include "uniforms_in.glsl"
#include "lit_picture.glsl"

out vec4 colour;

const int STEPS = 24;
const float THINNEST = 0.6; // metres that a narrow thing is taken to reach behind its face

// Small waves, which calm where they would be finer than the pixels.
vec2 wave_slope(vec2 place, float width) {
    place *= 6.2832 / float(TILE_CELLS * CELL_CM / 100); // whole waves to a tile
    vec2 long_waves = sin(vec2(dot(place, vec2(61.0, 23.0)), dot(place, vec2(-37.0, 71.0))) + sin(place.yx * 29.0) * 2.0);
    vec2 short_waves = sin(vec2(dot(place, vec2(293.0, -131.0)), dot(place, vec2(167.0, 311.0))) + long_waves * 3.0);
    return 0.006 * long_waves * clamp(1.5 - 0.5 * width, 0.0, 1.0) + 0.008 * short_waves * clamp(1.5 - 2.5 * width, 0.0, 1.0);
}

void main() {
    vec2 start = whole_pixel(gl_FragCoord.xy);
    float water = picture_part.z > 1.0 ? 1.0 : 1.0 - texelFetch(lit_colour, ivec2(start)).a;
    vec3 ray = ray_through(start);
    float nearest = inverse_depth_at(start);
    float down = max(-ray.y / length(ray), 1e-3);
    vec2 slope = wave_slope(ray.xz / nearest + eye_in_tile.xz, pixel_size / (nearest * down));
    vec3 mirrored = reflect(ray, normalize(vec3(slope.x, 1.0, slope.y)));
    vec3 forward = normalize(cross(ray_per_y, ray_per_x));
    float ahead = dot(mirrored, forward);
    vec3 on_screen = mirrored / max(ahead, 0.05) - corner_ray;
    vec2 end = whole_pixel(vec2(dot(on_screen, ray_per_x), dot(on_screen, ray_per_y)) / (pixel_size * pixel_size));

    vec2 size = vec2(textureSize(lit_depth));
    float per_pixel = 1.0 / max(end.y - start.y, 1.0);
    float last = min((size.y - 1.0 - start.y) * per_pixel, 1.0);
    float clear = 0.0;
    float blocked = 2.0;
    for (int i = 1; i <= STEPS && blocked > 1.0; i++) {
        // Steps are short at first, where they could skip the thin deck of a bridge.
        float share = mix(min(2.0 * per_pixel, last), last, float(i * (i + 6)) / float(STEPS * (STEPS + 6)));
        float scene_depth = drawn_inverse_depth(mix(start, end, share));
        // Something much nearer than the ray only hides it from the eye.
        bool hit = scene_depth > nearest * (1.0 - share) && scene_depth < 1.3 * nearest * (1.0 - clear);
        blocked = hit ? share : blocked;
        clear = hit ? clear : share;
    }
    bool hit = blocked <= 1.0;
    blocked = min(blocked, last);
    for (int i = 0; i < 5; i++) {
        float share = 0.5 * (clear + blocked);
        bool behind = drawn_inverse_depth(mix(start, end, share)) > nearest * (1.0 - share);
        blocked = behind ? share : blocked;
        clear = behind ? clear : share;
    }

    vec2 source = mix(start, end, hit ? blocked : 1.0);
    vec2 margin = min(source, size - source) / size;
    bool seen = ahead > 0.05 && (hit || inverse_depth_at(source) == 0.0);
    float fade = seen ? smoothstep(0.0, 0.08, margin.y) * smoothstep(-0.05, 0.0, margin.x) : 0.0;
    vec3 mirror_image = texture(lit_colour, source).rgb * vec3(0.84, 0.9, 0.92);

    // A ray that is well behind what it met has passed under its edge, whose colour would show as a streak.
    // It ends on the hidden underside of something as wide as a bridge, and misses anything narrower.
    float met = max(drawn_inverse_depth(source), 1e-9);
    float along_ray = nearest * (1.0 - blocked);
    vec2 aside = vec2(3.0 * met / (pixel_size * picture_part.z), 0.0), above = source + vec2(0.0, 0.3 * aside.x);
    bool wide = max(drawn_inverse_depth(above - aside), drawn_inverse_depth(above + aside)) > along_ray;
    float past = 1.0 - nearest * (1.0 - clear + 2.0 * per_pixel) / met; // as a share of the distance
    float beneath = hit ? smoothstep(0.005, 0.02, wide ? past : past - THINNEST * met) : 0.0;
    mirror_image = mix(mirror_image, 0.42 * sqrt(ambient_colour + 0.1 * light_colour), beneath);
    fade *= wide ? 1.0 : 1.0 - beneath;

    float glancing = 1.0 - down;
    colour = vec4(mirror_image, water * fade * (0.25 + 0.6 * glancing * glancing * glancing));
}
