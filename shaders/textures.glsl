// The materials' images.

uniform sampler2DArray textures;

// Blends two levels only around the change from one to the next, and not at all where an image is
// little more than its mean. A whole level costs llvmpipe half as much.
vec3 albedo_at_level(vec2 uv, float layer, float level) {
    level = floor(level) + clamp((fract(level) - 0.5) * (level < 5.0 ? 2.5 : 1e6) + 0.5, 0.0, 1.0);
    return decode_srgb(textureLod(textures, vec3(uv, layer), level).rgb);
}

#ifdef OWN_ANISOTROPY
// Three trilinear taps along the pixel's longer side, where the driver has no usable filter.
vec3 albedo_at(vec2 uv, float layer) {
    vec2 per_x = dFdx(uv);
    vec2 per_y = dFdy(uv);
    vec2 longer = dot(per_x, per_x) > dot(per_y, per_y) ? per_x : per_y;
    float shorter = min(length(per_x), length(per_y));
    float level = log2(max(shorter, length(longer) / 4.0) * float(TEXTURE_SIZE));
    vec2 stride = longer * (max(1.0 - shorter / (length(longer) + 1e-9), 0.0) / 3.0);
    return decode_srgb((textureLod(textures, vec3(uv - stride, layer), level).rgb +
                        textureLod(textures, vec3(uv, layer), level).rgb +
                        textureLod(textures, vec3(uv + stride, layer), level).rgb) / 3.0);
}
#else
vec3 albedo_at(vec2 uv, float layer) {
    return decode_srgb(texture(textures, vec3(uv, layer)).rgb);
}
#endif
