// The ground below a point, from the texture of render/land_pass.c. Without RELIEF all that is drawn
// stands on the plain.

struct Relief {
    float level; // from the eye
    vec3 normal;
    float water;
};

#ifdef RELIEF

uniform sampler2D relief_map;

Relief relief_at(vec2 position) {
    vec2 inner = inner_grid.xy + position * inner_grid.zw;
    vec2 outer = clamp(outer_grid.xy + position * outer_grid.zw, outer_posts.xy, outer_posts.zw);
    vec4 texel = textureLod(relief_map, inner == clamp(inner, inner_posts.xy, inner_posts.zw) ? inner : outer, 0.0);
    vec2 lean = texel.yz * 2.0 - 1.0;
    return Relief(texel.x * relief_span - eye_in_tile.y, vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.0)), lean.y), texel.w);
}

// From -1 to 1, in blotches about one unit across. Triangle waves cost less than hashes.
float mottle(vec2 place) {
    vec2 waves = abs(fract(place) - 0.5);
    waves = abs(fract(mat2(0.8, 0.53, -0.47, 0.71) * place + 1.3 * waves.yx) - 0.5);
    return 2.0 * (waves.x + waves.y) - 1.0;
}

// What is green turns to scrub on a slope, and everything to rock on a steep one.
vec3 with_slope(vec3 albedo, vec3 normal, vec3 position) {
    if (normal.y > 0.99) {
        return albedo;
    }
    vec2 place = outer_grid.xy / outer_grid.zw + position.xz;
    float sharp = clamp(1.3 - length(position) * pixel_size * 0.25, 0.0, 1.0);
    float broad = mottle(place * (1.0 / 610.0)), middling = mottle(place.yx * (1.0 / 140.0) + broad * 0.3);
    float fine = sharp * mottle(place * (1.0 / 27.0) + middling * 0.6);
    float blotches = 0.4 * broad + 0.35 * middling + 0.25 * fine;
    float scrub = float(albedo.g > 1.15 * albedo.r) * (1.0 - smoothstep(0.92, 0.98, normal.y + (1.0 - normal.y) * blotches));
    float grain = dot(albedo, vec3(0.3, 0.6, 0.1));
    vec3 rock = vec3(0.31, 0.29, 0.25) * (0.4 + grain / (grain + 0.12) + 0.3 * fine);
    albedo *= mix(vec3(1.0), vec3(0.6, 0.5, 0.62) * (1.0 + 0.45 * fine + 0.25 * middling), scrub);
    return mix(rock, albedo, smoothstep(-0.04, 0.04, normal.y - ROCK_NORMAL_Y + 0.17 * blotches));
}

#else

Relief relief_at(vec2 position) {
    return Relief(-eye_in_tile.y, vec3(0.0, 1.0, 0.0), 0.0);
}

vec3 with_slope(vec3 albedo, vec3 normal, vec3 position) {
    return albedo;
}

#endif

float height_above_ground(vec3 position) {
    return max(position.y - relief_at(position.xz).level, 0.0);
}
