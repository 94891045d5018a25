// Reads a Vertex (kit/vertex.h), or makes it from a Piece and its template (kit/piece.h).

#include "mesh_origin.glsl"

struct Vertex {
    ivec3 position; // without the bias
    int placement, facing, surface, extra;
};

int half_of(uint word, int index) {
    return int(word >> (16 * index)) & 0xFFFF;
}

int byte_of(uint word, int index) {
    return int(word >> (8 * index)) & 0xFF;
}

#ifdef INSTANCED
layout(location = 1) in uvec2 corner; // a TemplateVertex
layout(location = 2) in uvec4 stops_u;
layout(location = 3) in uvec4 stops_v;
layout(location = 4) in uvec4 stops_w_and_skins; // and the piece's `extra`
layout(location = 5) in uint piece_facing;

int stop(uvec4 stops, int index) {
    uvec2 four = index < 4 ? stops.xy : stops.zw;
    return half_of((index & 2) == 0 ? four.x : four.y, index & 1);
}

Vertex read_vertex() {
    ivec3 uvw = ivec3(stop(stops_u, byte_of(corner.x, 0)), stop(stops_v, byte_of(corner.x, 1)),
                      stop(stops_w_and_skins, byte_of(corner.x, 2))) - POSITION_BIAS_CM;
    int facing = int(piece_facing);
    int sides = int(surfaces[facing].w);
    int lean = byte_of(corner.y, 1);
    return Vertex(facing < 2 ? uvw.zyx : facing < 4 ? uvw : uvw.xzy, 0,
                  (sides >> (3 * byte_of(corner.x, 3))) & 7, stop(stops_w_and_skins, 4 + byte_of(corner.y, 0)),
                  lean > 0 ? 1 + ((sides >> (3 * (lean - 1))) & 7) : half_of(stops_w_and_skins.w, 1));
}
#else
layout(location = 1) in uvec3 baked;

Vertex read_vertex() {
    return Vertex(ivec3(half_of(baked.x, 0), half_of(baked.x, 1), half_of(baked.y, 0)) + BAKED_CORNER - POSITION_BIAS_CM,
                  half_of(baked.y, 1), int(baked.z) & 7, half_of(baked.z, 0) >> 3, half_of(baked.z, 1));
}
#endif

// The twin of normal_unpack in kit/vertex.c.
vec3 slope_normal(int packed_normal) {
    vec2 point = vec2(ivec2(packed_normal & 0xFF, packed_normal >> 8) - NORMAL_STEPS - 1) / float(NORMAL_STEPS);
    float y = 1.0 - abs(point.x) - abs(point.y);
    point = y >= 0.0 ? point : (1.0 - abs(point.yx)) * vec2(point.x < 0.0 ? -1.0 : 1.0, point.y < 0.0 ? -1.0 : 1.0);
    return normalize(vec3(point.x, y, point.y));
}
