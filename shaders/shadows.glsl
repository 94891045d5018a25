// The share of the sun's light that reaches a point.

// On average, the lower a surface lies the more often a neighbour shades it.
float mean_sunlit(float height) {
    return clamp(0.5 + height * (0.5 / 36.0), 0.5, 1.0);
}

#ifdef SHADOWS
#include "shadow_space.glsl"

uniform sampler2DArrayShadow shadow_maps;

float shadow_tap(vec2 place, vec2 texels, float layer, float height) {
    return texture(shadow_maps, vec4(place + texels / float(CASCADE_TEXELS), layer, height));
}

// Boxes cast the shadows of all detail levels. `clearance` lifts a roof out of its box.
float sunlit(vec3 position, vec3 normal, float clearance) {
    float height = position.y + eye_in_tile.y;
    vec2 outwards = across_and_along(normal.xz);
    vec2 foot = shadow_foot(position, height) + outwards * 0.16;
    vec2 place = vec2(1.0);
    float layer = 0.0;
    for (int i = CASCADE_COUNT - 1; i >= 0; i--) {
        vec2 in_cascade = (foot - scene.cascades[i].xy) * scene.cascades[i].zw;
        if (max(abs(in_cascade.x), abs(in_cascade.y)) < 0.98) {
            place = in_cascade;
            layer = float(i);
        }
    }
    bool open_country = place.x == 1.0; // the maps hold all of the city that is within reach
    float beyond = smoothstep(0.75, 1.0, length(position) / scene.shadow_reach);
    // Texels need not be square, so a wall steps clear of its own along both of the map's axes.
    place = (place * 0.5 + 0.5) * vec2(1.0, scene.shadow_rows) +
            clamp(outwards * 6.0, -1.0, 1.0) * (1.7 / float(CASCADE_TEXELS));
    float depth = (height + clearance) * scene.shadow_axes.w;
    float lit = shadow_tap(place, vec2(0.6, 0.2), layer, depth) + shadow_tap(place, vec2(-0.2, 0.6), layer, depth) +
                shadow_tap(place, vec2(-0.6, -0.2), layer, depth) + shadow_tap(place, vec2(0.2, -0.6), layer, depth);
    return mix(open_country ? 1.0 : lit * 0.25, mean_sunlit(height_above_ground(position)), beyond);
}
#else
float sunlit(vec3 position, vec3 normal, float clearance) {
    return mean_sunlit(height_above_ground(position));
}
#endif
