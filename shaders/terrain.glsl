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

// The rock keeps the grain of what it replaces.
vec3 with_rock(vec3 albedo, vec3 normal) {
    float grain = dot(albedo, vec3(0.3, 0.6, 0.1));
    vec3 rock = vec3(0.4, 0.36, 0.3) * (0.35 + grain / (grain + 0.12));
    return mix(rock, albedo, smoothstep(ROCK_NORMAL_Y - 0.07, ROCK_NORMAL_Y + 0.07, normal.y));
}

#else

Relief relief_at(vec2 position) {
    return Relief(-eye_in_tile.y, vec3(0.0, 1.0, 0.0), 0.0);
}

vec3 with_rock(vec3 albedo, vec3 normal) {
    return albedo;
}

#endif

float height_above_ground(vec3 position) {
    return max(position.y - relief_at(position.xz).level, 0.0);
}
