// All that shading needs to know of the face at a pixel, and its form in the G-buffer:
//
//     x  inverse depth
//     y  the place on the face in 4096ths of a cell: 16 bits across and 16 down
//     z  traits (14 bits), grid line (7), three more bits of the place across, drawn glass (8)
//     w  normal (14 bits), tint (18)
//
// A triangle's `face_words` are z and w, as far as they are the same for all its pixels.

struct Face {
    float inverse_depth; // along the camera's axis
    vec2 cells;          // right and down across the face, in bays and storeys
    vec3 normal;
    vec3 tint;
    float layer, repeats; // of its image
    int role;
    int line;          // the grid line that it stands on, which tells its rooms from others
    float drawn_glass; // the share of the pixel that a box's windows cover
};

const uint TRAIT_BITS = 0x3FFFu; // see render/materials.c
const float CELL_STEPS = 4096.0;

// Right and down across a face, so that no image is mirrored. On a slope the rows stay level.
mat2x3 face_axes(vec3 normal) {
    vec3 right = abs(normal.y) > 0.9999 ? vec3(1.0, 0.0, 0.0) : normalize(vec3(normal.z, 0.0, -normal.x));
    return mat2x3(right, cross(right, normal));
}

// An octahedral map: the twin of normal_pack in kit/vertex.c.
vec2 folded(vec2 point, float y) {
    return y >= 0.0 ? point : (1.0 - abs(point.yx)) * vec2(point.x < 0.0 ? -1.0 : 1.0, point.y < 0.0 ? -1.0 : 1.0);
}

vec3 normal_at(ivec2 steps) {
    vec2 point = vec2(steps - NORMAL_STEPS - 1) * (1.0 / float(NORMAL_STEPS));
    float y = 1.0 - abs(point.x) - abs(point.y);
    point = folded(point, y);
    return normalize(vec3(point.x, y, point.y));
}

vec3 unpack_normal(uint word) {
    return normal_at(ivec2(word, word >> 7) & 127);
}

// `tint` is sRGB.
uvec2 pack_face_words(uint traits, int line, vec3 normal, uvec3 tint) {
    vec3 point = normal / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    uvec2 steps = uvec2(ivec2(folded(point.xz, point.y) * float(NORMAL_STEPS) + (float(NORMAL_STEPS) + 1.5)));
    tint = (tint * 63u + 127u) / 255u;
    return uvec2((traits & TRAIT_BITS) | uint(line & 127) << 14,
                 steps.x | steps.y << 7 | tint.r << 14 | tint.g << 20 | tint.b << 26);
}

uint pack_drawn_glass(float share) {
    return uint(int(share * 255.0 + 0.5)) << 24;
}

// What a triangle shows at one pixel.
struct Fragment {
    float inverse_depth;
    vec2 cells;
    uvec2 words;
};

uvec4 gbuffer_pack(Fragment fragment) {
    // The bias makes the conversion round down on both sides of zero, and wraps away.
    uvec2 place = uvec2(ivec2(fragment.cells * CELL_STEPS + 512.0 * CELL_STEPS));
    return uvec4(floatBitsToUint(fragment.inverse_depth), (place.x & 0xFFFFu) | place.y << 16,
                 fragment.words.x | (place.x & 0x70000u) << 5, fragment.words.y);
}

Fragment gbuffer_unpack(uvec4 texel) {
    ivec2 place = ivec2((texel.y & 0xFFFFu) | (texel.z >> 5 & 0x70000u), texel.y >> 16);
    return Fragment(uintBitsToFloat(texel.x), (vec2(place) + 0.5) * (1.0 / CELL_STEPS), texel.zw);
}

Face face_of(Fragment fragment) {
    int bits = int(fragment.words.x);
    uint tint = (bits & 0x2000) != 0 ? fragment.words.y : 0xFFFFFFFFu;
    return Face(fragment.inverse_depth, fragment.cells, unpack_normal(fragment.words.y),
                vec3(ivec3(tint >> 14, tint >> 20, tint >> 26) & 63) * (1.0 / 63.0), float(bits & 0xFF),
                float((bits >> 11 & 3) + 1), bits >> 8 & 7, bits >> 14 & 127,
                float(int(fragment.words.x >> 24)) * (1.0 / 255.0));
}
