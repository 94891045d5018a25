// All that shading needs to know of the face at a pixel, in two words.

struct Face {
    float plane; // its distance from the eye along its facing
    int facing, material, lean, colour; // as in kit/vertex.h
    float drawn_glass; // the share of the pixel that a box's windows cover
    float lift;        // how far its building is from its place, give or take whole periods
};

// Textures and lit rooms repeat within this height.
const float LIFT_PERIOD = 48.0;

uint pack_material(int material, float drawn_glass) {
    return uint(material << 3 | int(drawn_glass * 31.0 + 0.5) << 15);
}

const uint MATERIAL_BITS = 0xF80F8u; // those that pack_material sets

uvec2 pack_face(Face face) {
    int lift = int(floor(face.lift * (4096.0 / LIFT_PERIOD) + 0.5));
    return uvec2(floatBitsToUint(face.plane),
                 uint(face.facing | face.lean << 8 | face.colour << 11 | lift << 20) |
                     pack_material(face.material, face.drawn_glass));
}

Face unpack_face(uvec2 words) {
    int bits = int(words.y);
    return Face(uintBitsToFloat(words.x), bits & 7, (bits >> 3) & 31, (bits >> 8) & 7,
                (bits >> 11) & 15, float((bits >> 15) & 31) / 31.0,
                float(bits >> 20) * (LIFT_PERIOD / 4096.0));
}
