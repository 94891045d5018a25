#version 330 core
#extension GL_GOOGLE_include_directive : require
// Places a vertex of a building or of the ground. See kit/vertex.h and kit/piece.h for the inputs.
// variants: INSTANCED FACADES GROUND APPEARING CASTER

#include "scene.glsl"
#include "appearing.glsl"

// Every batch mode must reach the same pixels.
invariant gl_Position;

layout(location = 0) in uvec2 tile;

#ifdef INSTANCED
layout(location = 1) in uvec2 corner; // a TemplateVertex
layout(location = 2) in uvec4 stops_u;
layout(location = 3) in uvec4 stops_v;
layout(location = 4) in uvec4 stops_w_and_surface;
layout(location = 5) in uint piece_tag;
#else
layout(location = 1) in uvec3 baked; // a Vertex
#endif

#ifdef CASTER
uniform int cascade;
uniform float farthest_depth;
#else
flat out vec4 plane; // the face's normal, and its distance along it
flat out vec4 paint; // the tint, and the texture's layer
flat out vec4 finish; // repeats in a metre, role, the light's share, the sky's share
#endif
#ifdef FACADES
flat out vec4 windows;
flat out vec4 ground_storey; // layer, repeats, tinted; then the entrance's cell
flat out int window_cells;   // negative on anything but a facade
#endif
#ifdef GROUND
out vec3 ground_position;
#endif
#ifdef APPEARING
flat out float lifted;
#endif

struct Vertex {
    ivec3 position;
    int facing, material, extra;
    uint tag;
};

int byte_of(uint word, int index) {
    return int(word >> (8 * index)) & 0xFF;
}

#ifdef INSTANCED
int stop(uvec4 stops, int index) {
    uvec2 four = index < 4 ? stops.xy : stops.zw;
    return int(((index & 2) == 0 ? four.x : four.y) >> (16 * (index & 1))) & 0xFFFF;
}

Vertex read_vertex() {
    ivec3 uvw = ivec3(stop(stops_u, byte_of(corner.x, 0)), stop(stops_v, byte_of(corner.x, 1)),
                      stop(stops_w_and_surface, byte_of(corner.x, 2)));
    int facing = byte_of(stops_w_and_surface.w, 1);
    int sides = side_facings[facing].x;
    int lean = byte_of(corner.y, 1);
    return Vertex(facing < 2 ? uvw.zyx : facing < 4 ? uvw : uvw.xzy,
                  (sides >> (3 * byte_of(corner.x, 3))) & 7,
                  byte_of(stops_w_and_surface.z, byte_of(corner.y, 0)),
                  lean > 0 ? 1 + ((sides >> (3 * (lean - 1))) & 7) : byte_of(stops_w_and_surface.w, 2),
                  piece_tag);
}
#else
Vertex read_vertex() {
    int surface = byte_of(baked.y, 2);
    return Vertex(ivec3(baked.x & 0xFFFFu, baked.x >> 16, baked.y & 0xFFFFu), surface & 7,
                  surface >> 3, byte_of(baked.y, 3), baked.z);
}
#endif

#ifndef CASTER
void describe_face(Vertex vertex, vec3 position) {
    int material = vertex.material;
    int lean = vertex.extra;
#ifdef FACADES
    int style = max(material - FIRST_FACADE, 0);
    bool facade = material >= FIRST_FACADE;
    ivec2 walls = style_walls[style].xy;
    windows = style_windows[style];
    ground_storey = vec4(walls.y, materials[walls.y].xy, byte_of(vertex.tag, 3));
    window_cells = facade ? vertex.extra : -1;
    material = facade ? walls.x : material;
    lean = facade ? 0 : lean;
#endif
    vec3 normal = facing_normal(vertex.facing);
    plane = vec4(normal, dot(normal, position));
    normal = lean > 0 ? (normal + facing_normal(lean - 1)) * sqrt(0.5) : normal;

    vec3 kind = materials[material].xyz;
    paint = vec4(kind.y > 0.0 ? colours[vertex.tag & 0xFu].rgb : vec3(1.0), material);
    // Indoors, each direction has a brightness of its own, so that corners can be read.
    float sky = kind.z == INDOORS ? 0.74 + dot(normal, vec3(0.05, 0.1, -0.02)) + 0.11 * abs(normal.x)
                                  : 0.76 + 0.24 * normal.y;
    finish = vec4(kind.x, kind.z, max(dot(normal, to_light), 0.0), sky);
}
#endif

void main() {
    Vertex vertex = read_vertex();
    // Subtracting in integers keeps a vertex exact however far it is from the origin.
    ivec3 world_cm = vertex.position + ivec3(tile.x, 0, tile.y) * 38400 - 300;
    vec3 position = vec3(world_cm - eye_cm) * 0.01 - eye_remainder;
#ifdef APPEARING
    lifted = appearing_lift(float(byte_of(vertex.tag, 2)), float(byte_of(vertex.tag, 1)));
    position.y += lifted;
    gl_ClipDistance[0] = float(world_cm.y) * 0.01 + lifted + 0.001;
#endif

#ifdef CASTER
    vec4 map = cascades[cascade];
    float height = position.y + eye_in_tile.y;
    gl_Position = vec4((position.xz + height * light_slide - map.xy) * map.z,
                       mix(farthest_depth, 1.0, max(height * map.w, 0.0)), 1.0);
#else
    gl_Position = view_projection * vec4(position, 1.0);
    describe_face(vertex, position);
#endif
#ifdef GROUND
    ground_position = position;
#endif
}
