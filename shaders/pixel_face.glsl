// What a triangle from surface.vert shows at this pixel. Boxes get their windows here.

#include "windows.glsl"

flat in uvec2 face_words;

#ifdef FADING
flat in ivec3 dither;
#endif

int covered_samples = 4;

#if defined FACADES
in vec4 on_wall;
// x: the rhythm (8 bits), whether cells run backwards, whether it is a facade at all, and from bit 16
// the entrance's cell. y and z: as in the table of surfaces. w: the cell, downwards, of its foot.
flat in uvec4 facade;

Fragment pixel_fragment() {
    int code = int(facade.x);
    vec2 cells = floor(on_wall.xy);
    vec2 in_cell = (on_wall.xy - cells - 0.5) * CELL;
    bool backwards = (code & 0x100) != 0;
    int cell = backwards ? ~int(cells.x) : int(cells.x);
    bool ground_floor = int(cells.y) >= int(facade.w) - 1;
    bool entrance = ground_floor && cell == code >> 16;
    bool leaf = entrance && abs(in_cell.x) < 0.5 * DOOR_SIZE.x && in_cell.y > 0.5 * CELL - DOOR_SIZE.y;

    uint panes = ground_floor ? facade.z >> 16 : facade.z;
    vec2 reach = vec2(ivec2(panes, panes >> 8) & 0xFF) * 0.01;
    float glass = window_share(in_cell, reach, code & 0xFF, cell, backwards, fwidth(on_wall.xy) * CELL + 1e-4, on_wall.zw);
    uint traits = leaf ? facade.y >> 16 : ground_floor ? facade.y : face_words.x;
    uint word = (face_words.x & ~TRAIT_BITS) | (traits & TRAIT_BITS) |
                pack_drawn_glass(entrance ? 0.0 : clamp(glass, 0.0, 1.0));
    return Fragment(FRAGMENT_INVERSE_DEPTH, on_wall.xy, uvec2((code & 0x200) != 0 ? word : face_words.x, face_words.y));
}
#elif defined GROUND
// The triangles of a tree share their corners, but not their axes.
in vec3 ground_cells;
flat in mat2x3 ground_axes;

#ifdef FOLIAGE
#include "foliage.glsl"

in vec3 crown_normal; // 0 on all else
in vec4 crown_view;   // towards the eye, and a pixel's width in cells
#endif

Fragment pixel_fragment() {
    uvec2 words = face_words;
#ifdef FOLIAGE
    bool crown = dot(crown_normal, crown_normal) > 0.0;
    Foliage foliage = foliage_at(ground_cells, crown_normal, crown_view.xyz, crown_view.w, 0.0);
    // A leaf's edge covers a share of the pixel's four samples, or it would sparkle as the eye moves.
    float share = 0.5 + foliage.leafiness / (0.5 * fwidth(foliage.leafiness) + 1e-5);
    covered_samples = crown ? int(clamp(4.0 * share + 0.5, 0.0, 4.0)) : 4;
    words = crown ? reshaped_words(words, foliage.normal, foliage.shade) : words;
#endif
    return Fragment(FRAGMENT_INVERSE_DEPTH, ground_cells * ground_axes, words);
}
#else
// Where most triangles are hidden or tiny, what each carries costs more than the pixels' arithmetic. So
// with its words, a face takes only two vectors.
flat in vec4 face_frame; // `right` for along_face; the cells in a unit of its y; 1 / the plane's z, or 0
flat in vec2 eye_cells;

Fragment pixel_fragment() {
    vec3 ray = scene.corner_ray + gl_FragCoord.x * scene.ray_per_x + gl_FragCoord.y * scene.ray_per_y;
#ifdef ORTHOGRAPHIC
    float inverse_depth = FRAGMENT_INVERSE_DEPTH;
    vec3 along = along_face(point_at(ray, 1.0 / inverse_depth) * inverse_depth, face_frame.xy, (face_words.x & LYING_BIT) != 0u);
#else
    vec3 along = along_face(ray, face_frame.xy, (face_words.x & LYING_BIT) != 0u);
    float inverse_depth = face_frame.w == 0.0 ? FRAGMENT_INVERSE_DEPTH : max(abs(along.z) * face_frame.w, 1e-7);
#endif
    return Fragment(inverse_depth, along.xy * vec2(1.0, face_frame.z) * (1.0 / inverse_depth) + eye_cells,
                    face_words & uvec2(~LYING_BIT, ~0u));
}
#endif

// Drops what falls in the gaps of a crown or of a fade. Call it last: derivatives are undefined after a discard.
void cut_out_gaps() {
#ifdef FADING
    ivec2 pixel = (ivec2(gl_FragCoord.xy) + dither.yz) & 3;
    if ((dither.x >> (4 * pixel.y + pixel.x) & 1) != 0) {
        discard;
    }
#endif
#ifdef FOLIAGE
#ifdef GL_ARB_sample_shading
    gl_SampleMask[0] = (1 << covered_samples) - 1;
#endif
    if (covered_samples == 0) {
        discard;
    }
#endif
}
