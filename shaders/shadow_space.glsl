// The shadow maps' axes: see frame/cascades.h.

vec2 across_and_along(vec2 level) {
    vec2 along = scene.shadow_axes.xy;
    return vec2(level.x * along.y - level.y * along.x, dot(level, along));
}

// Where a point lands when it slides down its sun ray.
vec2 shadow_foot(vec3 position, float height) {
    return across_and_along(position.xz) + vec2(0.0, height * scene.shadow_axes.z);
}

#ifdef CASTER
uniform int cascade;
uniform float farthest_depth;

vec4 caster_position(vec3 position) {
    vec4 map = scene.cascades[cascade];
    float height = position.y + scene.eye_in_tile.y;
    return vec4((shadow_foot(position, height) - map.xy) * map.zw,
                mix(farthest_depth, 1.0, clamp(height * scene.shadow_axes.w, 0.0, 1.0)), 1.0);
}
#endif
