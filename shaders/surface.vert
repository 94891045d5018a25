#version 330 core
#extension GL_GOOGLE_include_directive : require
// Places a vertex of a building or of the ground. See kit/vertex.h and kit/piece.h for the inputs.
// variants: INSTANCED FACADES GROUND APPEARING CASTER

#include "scene.glsl"
#include "appearing.glsl"
#include "record.glsl"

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
flat out uvec2 face; // see record.glsl
#endif
#ifdef FACADES
out vec4 on_wall;      // face coordinates of the point, then of the eye's ray for each metre inwards
flat out vec4 windows; // see scene.style_windows
flat out ivec4 facade; // the rhythm (negative on other faces), the entrance's cell, and the
                       // materials of the ground floor and the door
#endif
#ifdef GROUND
out vec3 ground_position;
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
    int sides = scene.side_facings[facing].x;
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
void describe_face(Vertex vertex, vec3 position, float lift) {
    vec3 normal = facing_normal(vertex.facing);
    float plane = dot(normal, position);
    Face record = Face(plane, vertex.facing, vertex.material, vertex.extra, byte_of(vertex.tag, 0), 0.0, lift);
#ifdef FACADES
    int style = max(vertex.material - FIRST_FACADE, 0);
    ivec3 materials = scene.style_materials[style].xyz;
    bool is_facade = vertex.material >= FIRST_FACADE;
    on_wall = vec4(face_coordinates(position + scene.eye_in_tile - vec3(0.0, lift, 0.0), normal),
                   face_coordinates(position, normal) / max(-plane, 1e-3));
    windows = scene.style_windows[style];
    facade = ivec4(is_facade ? vertex.extra : -1, byte_of(vertex.tag, 3), materials.yz);
    record.material = is_facade ? materials.x : record.material;
    record.lean = is_facade ? 0 : record.lean;
#endif
    face = pack_face(record);
}
#endif

void main() {
    Vertex vertex = read_vertex();
    // Subtracting in integers keeps a vertex exact however far it is from the origin.
    ivec3 world_cm = vertex.position + ivec3(tile.x, 0, tile.y) * 38400 - 300;
    vec3 position = vec3(world_cm - scene.eye_cm) * 0.01 - scene.eye_remainder;
    float lift = 0.0;
#ifdef APPEARING
    lift = appearing_lift(float(byte_of(vertex.tag, 2)), float(byte_of(vertex.tag, 1)));
    position.y += lift;
    gl_ClipDistance[0] = float(world_cm.y) * 0.01 + lift + 0.001;
#endif

#ifdef CASTER
    vec4 map = scene.cascades[cascade];
    float height = position.y + scene.eye_in_tile.y;
    gl_Position = vec4((position.xz + height * scene.light_slide - map.xy) * map.z,
                       mix(farthest_depth, 1.0, max(height * map.w, 0.0)), 1.0);
#else
    gl_Position = scene.view_projection * vec4(position, 1.0);
    describe_face(vertex, position, lift);
#endif
#ifdef GROUND
    ground_position = position;
#endif
}
