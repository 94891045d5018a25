// All that shading needs to know of the face at a pixel, and its form in the G-buffer:
//
//     x  inverse depth
//     y  the place on the face in 4096ths of a cell: 16 bits across and 16 down
//     z  traits (14 bits), grid line (5), three more bits of the place across, drawn glass (5),
//        the normal's y (5)
//     w  the normal's x and z (7 bits each), the tint in sRGB (18)
//
// A triangle's `face_words` are z and w, as far as they are the same for all its pixels.

struct Face {
    float inverse_depth; // along the camera's axis
    vec2 cells;          // right and down across the face, in bays and storeys
    vec3 normal;
    vec3 tint; // linear
    float layer, repeats; // of its image
    int role;
    int line;          // the grid line that it stands on, which tells its rooms from others
    float drawn_glass; // the share of the pixel that a box's windows cover
};

const uint TRAIT_BITS = 0x3FFFu; // see render/materials.c
const uint LYING_BIT = 1u << 22; // on the way to the pixel only, in the place of drawn glass
const float CELL_STEPS = 4096.0;

// Right and down across a face, so that no image is mirrored. On a slope the rows stay level.
mat2x3 face_axes(vec3 normal) {
    vec3 right = abs(normal.y) > 0.9999 ? vec3(1.0, 0.0, 0.0) : normalize(vec3(normal.z, 0.0, -normal.x));
    return mat2x3(right, cross(right, normal));
}

// An offset's extent across a face, down it and out of it, each in a unit of its own. `right` is level.
vec3 along_face(vec3 offset, vec2 right, bool lying) {
    float crosswise = right.x * offset.z - right.y * offset.x;
    return vec3(dot(right, offset.xz), lying ? vec2(crosswise, offset.y) : vec2(offset.y, crosswise));
}

vec3 unpack_normal(uvec2 words) {
    return vec3(ivec3(words.y << 25, words.x, words.y << 18) >> ivec3(25, 27, 25)) * (1.0 / vec3(63.0, 15.0, 63.0));
}

// The normal may have any length.
uvec2 pack_normal(vec3 normal) {
    uvec3 steps = uvec3(ivec3(floor(normalize(normal) * vec3(63.0, 15.0, 63.0) + 0.5))) & 127u;
    return uvec2(steps.y << 27, steps.x | steps.z << 7);
}

// `shade` scales the tint, and is at most 1.
uvec2 reshaped_words(uvec2 words, vec3 normal, float shade) {
    uvec3 tint = uvec3(ivec3(vec3(ivec3(words.y >> 14, words.y >> 20, words.y >> 26) & 63) * shade + 0.5));
    return uvec2(words.x & 0x7FFFFFFu, tint.r << 14 | tint.g << 20 | tint.b << 26) | pack_normal(normal);
}

// `tint` is sRGB.
uvec2 pack_face_words(uint traits, int line, vec3 normal, uvec3 tint) {
    tint >>= 2;
    return uvec2((traits & TRAIT_BITS) | uint(line & 31) << 14, tint.r << 14 | tint.g << 20 | tint.b << 26) | pack_normal(normal);
}

uint pack_drawn_glass(float share) {
    return uint(int(share * 31.0 + 0.5)) << 22;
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
                 fragment.words.x | (place.x & 0x70000u) << 3, fragment.words.y);
}

Fragment gbuffer_unpack(uvec4 texel) {
    ivec2 place = ivec2((texel.y & 0xFFFFu) | (texel.z >> 3 & 0x70000u), texel.y >> 16);
    return Fragment(uintBitsToFloat(texel.x), (vec2(place) + 0.5) * (1.0 / CELL_STEPS), texel.zw);
}

Face face_of(Fragment fragment) {
    int bits = int(fragment.words.x);
    uint tint = (bits & 0x2000) != 0 ? fragment.words.y : 0xFFFFFFFFu;
    vec3 srgb = (vec3(ivec3(tint >> 14, tint >> 20, tint >> 26) & 63) + 0.5) * (1.0 / 63.5);
    return Face(fragment.inverse_depth, fragment.cells, unpack_normal(fragment.words), decode_srgb(srgb),
                float(bits & 0xFF), float((bits >> 11 & 3) + 1), bits >> 8 & 7, bits >> 14 & 31,
                float(bits >> 22 & 31) * (1.0 / 31.0));
}
