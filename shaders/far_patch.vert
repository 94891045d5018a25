#version 330 core
#extension GL_GOOGLE_include_directive : require
// Makes a patch's height field from the vertex's number alone. Its outermost quads hang down into
// the ground, and so close the gaps between it and its neighbours.
// variants: APPEARING RELIEF

#include "scene.glsl"
#include "far_patch.glsl"
#include "uniforms_in.glsl"
#include "terrain.glsl"

// Its corner, and the width and depth that the city reaches, in cells; then its first word, and
// the texels, quads and cells along its side.
uniform ivec4 patch_square[2];

centroid out vec4 from_the_eye;
centroid out vec2 uv;
flat out ivec2 image;
flat out vec2 texel_metres_and_arrived;

void main() {
    int quads = patch_square[1].z;
    int quad = gl_VertexID / 6;
    int corner = 0x312210 >> (gl_VertexID % 6 * 4);
    ivec2 place = ivec2(quad % (quads + 2) + (corner & 1), quad / (quads + 2) + (corner >> 1 & 1)) - 1;
    ivec2 inside = clamp(place, 0, quads);
    float side = float(patch_square[1].w) * CELL;
    vec3 origin = from_eye(patch_square[0].xy * CELL_CM);
    vec2 offset = min(vec2(inside) * (side / float(quads)), vec2(patch_square[0].zw) * CELL);
    vec3 position = origin + vec3(offset.x, 0.0, offset.y);
    #ifdef RELIEF
    position.y = relief_at(position.xz).level;
#endif
    uv = offset / side;
    image = patch_square[1].xy;

    float arrived = 1.0;
#ifdef APPEARING
    arrived = clamp(scene.appear_age / 100.0, 0.0, 1.0);
#endif
    texel_metres_and_arrived = vec2(side / float(image.y), arrived);
    PatchTexel texel = patch_at(image, uv, int(log2(float(max(image.y / quads, 1))) + 0.5));
    float crowded = crowding(texel, wall_spread(texel, normalize(position)));
    float height = texel.height_and_glass.x * min(texel.roof.w * 5.0, 1.0) * mix(0.5, 1.6, crowded);
    position.y += place == inside ? height * arrived : -1.0;
#ifdef APPEARING
    gl_ClipDistance[0] = 1.0;
#endif
    gl_Position = scene.view_projection * vec4(position, 1.0);
    from_the_eye = vec4(position, VERTEX_DEPTH(position));
}
