#version 330 core
#extension GL_GOOGLE_include_directive : require
// Makes a corner of a FarBox from its number alone: eight to a box, with a bit for each axis.
// A box has only the three faces that can be seen, so a clear bit means the side towards the eye.
// Each face has one corner to itself, which describes it: see render/far_passes.c.
// variants: ROOFS APPEARING CASTER MASK GROUND RELIEF

#include "scene.glsl"
#include "appearing.glsl"
#include "far_words.glsl"
#include "shadow_space.glsl"
#include "surfaces.glsl"
#include "uniforms_in.glsl"
#include "terrain.glsl"

#ifndef CASTER
centroid out vec4 from_the_eye; // and the distance along the camera's axis
flat out vec4 plane;             // its normal, and its offset from the eye
#ifndef MASK
centroid out vec3 own_cells;
flat out ivec4 look; // colour and water; the rhythm and half the pane; the facing and its grid line; the ground floor's colour
#endif
#endif

vec3 turned(vec3 own, vec2 turn) {
    return vec3(own.x * turn.x + own.z * turn.y, own.y, own.z * turn.x - own.x * turn.y);
}

void main() {
    int corner = gl_VertexID & 7;
    uvec4 place = texelFetch(far_words, gl_VertexID >> 3 << 1);
    uvec4 dress = texelFetch(far_words, gl_VertexID >> 3 << 1 | 1);
    vec2 plan = halves_of(place.z) * FAR_STEP;
    vec2 heights = halves_of(place.w) * FAR_STEP;
    vec3 size = vec3(plan.x, heights.y - heights.x, plan.y);
    float angle = float(int(dress.x << 16)) * (6.2831853 / 4294967296.0);
    vec2 turn = angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
    float base = float(int(dress.x >> 16) * FAR_BASE_STEP_CM - HEIGHT_BIAS_CM) * 0.01;
    vec3 origin = from_eye(ivec2(place.xy)) + vec3(0.0, base + heights.x, 0.0);
#ifdef GROUND
    // Land cover lies under the near ground that fades out over it, whose water may be sunk.
    origin.y -= int(dress.z >> 24) == FAR_WATER ? 2.0 : 3.0 * KERB;
#endif
#ifdef APPEARING
    origin.y += appearing_lift(float(int(dress.y >> 24)), bytes_of(dress.z).w * CELL + 2.4);
#endif
    vec3 bits = vec3(ivec3(corner, corner >> 1, corner >> 2) & 1);

#ifdef ROOFS
    vec4 ridge = bytes_of(dress.w) / 255.0;
    vec2 level = mix(bits.xz, mix(ridge.xy, ridge.zw, bits.xz), bits.y);
    vec3 share = vec3(level.x, bits.y, level.y);
    vec3 outwards = corner == 0 ? vec3(0.0, 0.0, -1.0) : corner == 1 ? vec3(1.0, 0.0, 0.0)
                  : corner == 5 ? vec3(0.0, 0.0, 1.0) : vec3(-1.0, 0.0, 0.0);
    float inset = dot(max(vec4(-outwards.xz, outwards.xz), 0.0), vec4(ridge.xy, 1.0 - ridge.zw) * plan.xyxy);
    outwards = normalize(outwards * (size.y + 1e-3) + vec3(0.0, inset, 0.0));
    bool is_roof = inset > 1e-3;
#else
#ifdef CASTER
    vec3 to_viewer = turned(scene.to_light, vec2(turn.x, -turn.y));
#else
    vec3 to_viewer = turned(-sight_to(origin), vec2(turn.x, -turn.y));
#endif
    vec3 high_side = step(0.0, to_viewer);
    vec3 share = abs(high_side - bits);
    vec3 outwards = (high_side * 2.0 - 1.0) * (1.0 - bits);
    bool is_roof = (corner & 2) == 0;
#endif

    vec3 position = origin + turned(share * size, turn);
#if defined GROUND && defined RELIEF
    position.y = relief_at(position.xz).level + heights.y;
#endif
#ifdef APPEARING
    gl_ClipDistance[0] = position.y + scene.eye_in_tile.y + 0.001;
#endif
#ifdef CASTER
    gl_Position = caster_position(position);
#else
    gl_Position = scene.view_projection * vec4(position, 1.0);
    from_the_eye = vec4(position, VERTEX_DEPTH(position));
    vec3 normal = turned(outwards, turn);
    plane = vec4(normal, dot(normal, position));
#ifndef MASK
    look = ivec4(is_roof ? dress.z : dress.y & 0xFFFFFFu) * ivec4(1, 0, 0, 1);
#ifdef ROOFS
    own_cells = vec3(0.0);
#else
    // Counted from the tile's corner, as in surface.vert, so that the same rooms are lit.
    ivec2 first = (ivec2(place.xy) + 1) / CELL_CM & (TILE_CELLS - 1);
    vec2 bays = max(floor(plan / CELL + 0.5), 1.0) * share.xz + vec2(first);
    float storey = max(bytes_of(dress.w).w * (2.0 * FAR_STEP), 0.1);
    own_cells = vec3(bays.x, mix(heights.x, heights.y, share.y) / storey, bays.y);
    bool across_x = corner == 6;
    int rhythm = int(across_x ? dress.w >> 8 : dress.w) & 0xFF;
    rhythm = rhythm * 0x101 >> (-(across_x ? first.y : first.x) & 7) & 0xFF;
    uvec4 style = surfaces[MATERIAL_FACADE + (int(dress.w >> 16) & 0xFF)];
    int pane = int(style.z & 0xFFFFu);
    vec4 plinth = bytes_of(style.w);
    ivec3 low = ivec3(min(plinth.rgb * (plinth.w > 0.0 ? bytes_of(dress.y).rgb / plinth.w : vec3(1.0)) + 0.5, 255.0));
    look.w = is_roof || (dress.w & 0xFFFFu) == 0u ? look.w : low.r | low.g << 8 | low.b << 16;
    int facing = across_x ? 1 - int(high_side.x) : 3 - int(high_side.z);
    look.yz = ivec2(is_roof ? 0 : rhythm | pane << 8, facing | int(across_x ? bays.x : bays.y) << 2);
#endif
#endif
#endif
}
