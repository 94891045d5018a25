// The materials' images.

uniform sampler2DArray textures;

#ifdef MIP_ATLAS
// A layer holds an image's mipmap levels side by side: see render/materials.c. llvmpipe's own choice
// and blend of levels costs it three times as much as this look-up. Around the change from one level to
// the next, the pixels of each 2x2 block take turns.
vec3 texel_at_level(vec2 uv, float layer, float level) {
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.5, 0.25))) * 0.4 + 0.3;
    int whole = int(clamp(level + dither, 0.0, float(TEXTURE_LEVELS - 1)));
    float size = intBitsToFloat(floatBitsToInt(float(TEXTURE_SIZE)) - (whole << 23));
    vec2 corner = whole == 0 ? vec2(1.0) : vec2(TEXTURE_SIZE + 3, float(TEXTURE_SIZE + 2 * whole - 1) - 2.0 * size);
    vec2 place = (corner + fract(uv) * size) * (1.0 / vec2(MIP_ATLAS_WIDTH, MIP_ATLAS_HEIGHT));
    return textureLod(textures, vec3(place, layer), 0.0).rgb;
}
#else
vec3 texel_at_level(vec2 uv, float layer, float level) {
    return textureLod(textures, vec3(uv, layer), level).rgb;
}
#endif

vec3 albedo_at_level(vec2 uv, float layer, float level) {
    return decode_srgb(texel_at_level(uv, layer, level));
}

// With the level from the differences between neighbouring pixels.
vec3 albedo_at(vec2 uv, float layer) {
    vec2 per_x = dFdx(uv) * float(TEXTURE_SIZE);
    vec2 per_y = dFdy(uv) * float(TEXTURE_SIZE);
    vec2 squares = vec2(dot(per_x, per_x), dot(per_y, per_y)) + 1e-12;
#if defined OWN_ANISOTROPY
    // Three taps along the pixel's longer side, where the driver has no usable filter.
    float longer = max(squares.x, squares.y);
    float shorter = min(squares.x, squares.y);
    float level = 0.5 * rough_log2(max(shorter, longer / 16.0));
    vec2 stride = (squares.x > squares.y ? per_x : per_y) * ((1.0 - sqrt(shorter / longer)) / float(3 * TEXTURE_SIZE));
    return decode_srgb((texel_at_level(uv - stride, layer, level - 0.3) + texel_at_level(uv, layer, level) +
                        texel_at_level(uv + stride, layer, level + 0.3)) / 3.0);
#elif defined MIP_ATLAS
    return albedo_at_level(uv, layer, 0.5 * rough_log2(max(squares.x, squares.y)));
#else
    return decode_srgb(texture(textures, vec3(uv, layer)).rgb);
#endif
}
