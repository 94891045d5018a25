// A patch: the mean of the buildings and the ground, for each texel of a square of tiles.

#include "far_words.glsl"

// A FarTexel. All but `built` and the ground's members are weighted by `built`, so that they mix.
struct PatchTexel {
    vec4 roof;   // and built
    vec4 wall;   // and slenderness
    vec4 ground; // and water
    vec2 height_and_glass;
};

void add_texel(inout PatchTexel sum, int word, float weight) {
    uvec4 texel = texelFetch(far_words, word);
    vec4 roof = bytes_of(texel.x);
    vec4 ground = bytes_of(texel.z);
    float built = weight * roof.w / 255.0;
    sum.roof += vec4(roof.rgb, 255.0) * built;
    sum.wall += bytes_of(texel.y) * built;
    sum.ground += vec4(ground.rgb, bytes_of(texel.w).z) * weight;
    sum.height_and_glass += vec2(halves_of(texel.w).x, ground.w) * built;
}

// Filters the four nearest texels of one mipmap level. `image` is the first word and the side.
PatchTexel patch_at(ivec2 image, vec2 uv, int level) {
    int side = max(image.y >> level, 1);
    int first = image.x + (image.y * image.y - side * side) * 4 / 3;
    vec2 place = clamp(uv * float(side) - 0.5, 0.0, float(side - 1));
    ivec2 low = ivec2(place);
    ivec2 high = min(low + 1, side - 1);
    vec2 share = place - vec2(low);
    PatchTexel sum = PatchTexel(vec4(0.0), vec4(0.0), vec4(0.0), vec2(0.0));
    add_texel(sum, first + low.y * side + low.x, (1.0 - share.x) * (1.0 - share.y));
    add_texel(sum, first + low.y * side + high.x, share.x * (1.0 - share.y));
    add_texel(sum, first + high.y * side + low.x, (1.0 - share.x) * share.y);
    add_texel(sum, first + high.y * side + high.x, share.x * share.y);

    float each = 1.0 / (sum.roof.w + 1e-3);
    float slender = sum.wall.w * each * (255.0 / float(SLENDER_STEPS));
    return PatchTexel(vec4(sum.roof.rgb * each, sum.roof.w / 255.0), vec4(sum.wall.rgb * each, slender * slender),
                      sum.ground / 255.0, sum.height_and_glass * vec2(255.0 * FAR_STEP, 1.0) * each);
}

// The wall that a lone building shows for each part of roof, across x and across z.
vec2 wall_spread(PatchTexel texel, vec3 direction) {
    return texel.wall.w * abs(direction.xz) / max(-direction.y, 0.01);
}

// From 0 to 1 as buildings hide each other, and only the tops of the taller ones show.
float crowding(PatchTexel texel, vec2 spread) {
    float hidden = texel.roof.w * (spread.x + spread.y);
    return hidden / (hidden + 2.0);
}
