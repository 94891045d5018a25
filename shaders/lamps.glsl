// The light of street lamps, at every distance, from the paged light map of far/light_page.h.

const vec3 LAMP_COLOUR = vec3(1.0, 0.66, 0.32);

#ifdef NIGHT
#include "far_words.glsl"

uniform usampler2DRect light_pages; // for each tile: see render/light_table.c

// The level of the lamps, and how far the place is floodlit.
vec2 light_levels(vec2 position) {
    vec2 tiles = max(position - city_edges.xy, 0.0) * (1.0 / (float(TILE_CELLS) * CELL));
    ivec2 tile = ivec2(min(tiles, vec2(textureSize(light_pages) - 1)));
    uint page = texelFetch(light_pages, tile).r;
    int side = 1 << int(page >> 3 & 15u);
    int blocks = 1 << int(page & 7u) >> 1;
    vec2 place = min((tiles - vec2(tile & -side)) / float(side), 0.99999) * float(blocks);
    ivec2 block = ivec2(place);
    uvec4 rows = texelFetch(far_words, int(page >> 7) * 2 + block.y * blocks + block.x);

    const vec4 POSTS = vec4(0.0, 1.0, 2.0, 3.0);
    vec4 across = max(1.0 - abs(3.0 * fract(place.x) - POSTS), 0.0);
    vec4 down = max(1.0 - abs(3.0 * fract(place.y) - POSTS), 0.0);
    float steps = dot(down, across * mat4(bytes_of(rows.x), bytes_of(rows.y), bytes_of(rows.z), bytes_of(rows.w)));
    // The posts' lowest bits, weighed a whole row at a time.
    uvec4 weighed = (rows & 0x01010101u) * uvec4(ivec4(down * 255.0));
    float flood = dot(across, bytes_of(weighed.x + weighed.y + weighed.z + weighed.w));
    return blocks > 0 ? vec2(steps, flood) / vec2(LAMP_LEVEL_STEPS, 255.0) : vec2(0.0);
}
#else
vec2 light_levels(vec2 position) {
    return vec2(0.0);
}
#endif

float lamp_level(vec2 position) {
    return light_levels(position).x;
}

// What floodlights add. They stand on the ground and on roofs, and shine up at the walls.
vec3 floodlit(vec3 albedo, float flood, vec3 normal, float height) {
#ifdef NIGHT
    const vec3 FLOOD_COLOUR = vec3(1.0, 0.8, 0.52);
    float facing = 1.0 - 0.9 * normal.y * normal.y + 0.25 * normal.x - 0.12 * normal.z;
    return FLOOD_COLOUR * albedo * (night * flood * flood * facing * (0.4 + 7.0 / (max(height, 0.0) + 10.0)));
#else
    return vec3(0.0);
#endif
}

// What lamps add to a surface's radiance. They light nothing above the trees. From afar the lanterns
// are too small to draw, and their own glare is added to what lies under them.
vec3 lamplit(vec3 albedo, float level, float height, float distance) {
#ifdef NIGHT
    float falloff = max(1.08 / (1.0 + 0.03 * height * height) - 0.08, 0.0);
    float glare = 0.4 * distance / (distance + 9000.0);
    return LAMP_COLOUR * (albedo + glare) * (0.5 * night * level * (level + 0.6) * falloff);
#else
    return vec3(0.0);
#endif
}
