#version 330 core
#extension GL_GOOGLE_include_directive : require
// Places a vertex of a building or of the ground, and describes its face to pixel_face.glsl.
// variants: INSTANCED FACADES GROUND APPEARING CASTER OWN_TRANSFORM BLOCK POOLED FOLIAGE FADING

#include "scene.glsl"
#include "appearing.glsl"
#include "face.glsl"
#include "surfaces.glsl"
#include "placement.glsl"
#include "shadow_space.glsl"
#include "vertex.glsl"

// Every batch mode must reach the same pixels.
invariant gl_Position;

#if defined GROUND || defined FOLIAGE
out vec3 ground_cells;
#endif
#ifdef FOLIAGE
out vec3 crown_normal;
out vec4 crown_view;
#endif

#ifndef CASTER
flat out uvec2 face_words;

#ifdef FADING
uniform int hidden_pixels; // see frame/dither.h
flat out ivec3 dither; // those, and where this part of the picture starts
#endif

#if defined FACADES
out vec4 on_wall;     // cells of the point, then how the eye's ray moves for each metre inwards
flat out uvec4 facade; // see pixel_face.glsl
#elif defined GROUND
flat out mat2x3 ground_axes;
#else
flat out vec4 face_frame; // see pixel_face.glsl
flat out vec2 eye_cells;
#endif

// `origin` is the placement's, from the eye, and `position` the vertex's.
void describe_face(Vertex vertex, Placement placement, vec3 origin, vec3 position) {
    bool is_facade = vertex.surface >= MATERIAL_FACADE;
    int tilt = is_facade ? 0 : vertex.extra;
    bool sloped = tilt > 0xFF;
    vec3 plane = sloped ? slope_normal(tilt) : facing_normal(vertex.facing);
    vec3 normal = tilt > 0 && !sloped ? plane + facing_normal(tilt - 1) : plane;
    mat2x3 axes = face_axes(plane);
    vec3 local = vec3(vertex.position) * (1.0 / float(CELL_CM));

    // Whole cells from the tile's corner change no texture, and give each room a number of its own.
    vec3 whole = sloped ? vec3(0.0) : floor((vec3(placement.origin) + 0.5) * (1.0 / float(CELL_CM)));
    whole.y = mod(whole.y, 256.0); // which the G-buffer can hold
    int line = int(floor(dot(local + whole, abs(plane)) + 0.5));
    uvec4 surface = surfaces[vertex.surface];
    face_words = pack_face_words(surface.x, line, placed_axis(placement, normal), placement.tint);
    vec2 first_cell = whole * axes;

#if defined FACADES
    mat3 world_axes = mat3(placed_axis(placement, axes[0]), placed_axis(placement, axes[1]), placed_axis(placement, plane));
    vec3 sight = sight_to(position) * world_axes;
    on_wall = vec4(local * axes + first_cell, sight.xy / max(-sight.z, 1e-3));
    // On walls that face +x or -z, cells across the face run against the placement's axis.
    bool backwards = axes[0].x + axes[0].z < 0.0;
    int first = int(dot(whole, abs(axes[0])));
    int rhythm = (vertex.extra & 0xFF) * 0x101 >> (-first & 7) & 0xFF;
    int entrance = vertex.extra >> 8 == NO_ENTRANCE ? 0x7FFF : (vertex.extra >> 8) + first;
    facade = uvec4(is_facade ? rhythm | int(backwards) << 8 | 0x200 | entrance << 16 : 0, surface.yz, int(first_cell.y));
#elif defined GROUND
    ground_axes = axes;
#else
    // A pixel's place on the face is where its ray meets the face's plane. That does not depend on how
    // the face was cut into triangles, so merging cannot change it by a single bit.
    bool lying = abs(plane.y) > 0.7;
    vec2 right = placed_axis(placement, axes[0]).xz * (1.0 / CELL);
    float down = lying ? placement.stretch.x / plane.y : 1.0 / (CELL * placement.stretch.y * axes[1].y);
    vec3 in_plane = origin + placed_offset(placement, vec3(vertex.position) * abs(plane)) * 0.01;
    // A slope's normal is too coarse for that, but no merge level cuts a slope differently,
    // or trim, which leaves its plane as it fades.
    bool by_corners = sloped || placement.fade != FADE_NEVER;
    float nearness = 1.0 / max(abs(along_face(in_plane, right, lying).z), 1e-6);
    face_frame = vec4(right, down, by_corners ? 0.0 : nearness);
    eye_cells = first_cell - along_face(origin, right, lying).xy * vec2(1.0, down);
    face_words.x |= lying ? LYING_BIT : 0u;
#endif
}
#endif

void main() {
#if defined FADING && !defined CASTER
    dither = ivec3(hidden_pixels, scene.picture_part.xy);
#endif
    Vertex vertex = read_vertex();
    Placement placement = read_placement(int(mesh_origin.y) + vertex.placement);

    // Subtracting in integers keeps a vertex exact however far it is from the origin.
    ivec3 tile_cm = ivec3(half_of(mesh_origin.x, 0), 0, half_of(mesh_origin.x, 1)) * (TILE_CELLS * CELL_CM);
    vec3 origin_cm = vec3(tile_cm + placement.origin - scene.eye_cm);
    float away = length(origin_cm + placed_offset(placement, vec3(vertex.position))) * 0.01;
    float relief = clamp(2.0 - 2.0 * away / scene.trim_range, 0.0, 1.0);
    vec3 offset_cm = placed_offset(placement, faded(placement, vec3(vertex.position), relief));
    vec3 origin = origin_cm * 0.01 - scene.eye_remainder;
    vec3 position = (origin_cm + offset_cm) * 0.01 - scene.eye_remainder;
#ifdef APPEARING
    float lift = appearing_lift(placement.order, placement.sink);
    origin.y += lift;
    position.y += lift;
    gl_ClipDistance[0] = (float(placement.origin.y) + offset_cm.y) * 0.01 - scene.plain_level + lift + 0.001;
#endif

#ifdef CASTER
    gl_Position = caster_position(position);
#else
    gl_Position = scene.view_projection * vec4(position, 1.0);
    describe_face(vertex, placement, origin, position);
#endif

#if defined GROUND || defined FOLIAGE
    ground_cells = vec3(vertex.position) * (1.0 / float(CELL_CM));
#endif
#ifdef FOLIAGE
    bool crown = (surfaces[vertex.surface].x >> 8 & 7u) == uint(ROLE_FOLIAGE) && vertex.extra > 0xFF;
    crown_normal = crown ? slope_normal(vertex.extra) : vec3(0.0);
    crown_view = vec4(-normalize(position), length(position) * scene.pixel_size / CELL);
#endif
}
