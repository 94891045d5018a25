// The face at this pixel of a triangle from surface.vert. Boxes get their windows here.

flat in uvec2 face;

#if defined FACADES
in vec4 on_wall;
flat in vec4 windows;
flat in ivec4 facade;

// The share of the pixel that shows glass. Reveals hide some of it from an oblique eye.
float window_share(vec2 in_cell, vec2 reach, int cell) {
    vec2 width = fwidth(on_wall.xy) + 1e-4;
    vec2 shift = clamp(on_wall.zw * (0.5 * GLASS_DEPTH), -reach, reach);
    reach -= abs(shift);
    in_cell += shift;
    vec2 sharp = vec2(coverage(in_cell.x, reach.x, width.x) * float((facade.x >> (cell & 7)) & 1),
                      coverage(in_cell.y, reach.y, width.y));
    vec2 mean = reach * (2.0 / CELL) * vec2(window_columns(facade.x), 1.0);
    vec2 share = mix(sharp, mean, clamp(width * vec2(0.4, 0.8) - vec2(0.5, 0.9), 0.0, 1.0));
    return share.x * share.y;
}

uvec2 pixel_face() {
    Face wall = unpack_face(face);
    vec2 cells = floor(on_wall.xy / CELL);
    vec2 in_cell = on_wall.xy - (cells + 0.5) * CELL;
    // On walls that face +x or -z, face coordinates run against the map's.
    int cell = wall.facing == 0 || wall.facing == 3 ? ~int(cells.x) : int(cells.x);
    bool ground_floor = on_wall.y > -CELL;
    bool entrance = ground_floor && facade.y != 255 && ((cell - facade.y) & 127) == 0;
    bool leaf = entrance && abs(in_cell.x) < 0.5 * DOOR_SIZE.x && on_wall.y > -DOOR_SIZE.y;
    float glass = window_share(in_cell, ground_floor ? windows.zw : windows.xy, cell);
    uint material = pack_material(leaf ? facade.w : ground_floor ? facade.z : wall.material,
                                  entrance ? 0.0 : clamp(glass, 0.0, 1.0));
    return uvec2(face.x, facade.x < 0 ? face.y : (face.y & ~MATERIAL_BITS) | material);
}
#elif defined GROUND
in vec3 ground_position;

// Trees and lamps have sloping faces, so each pixel gets a plane of its own.
uvec2 pixel_face() {
    vec3 normal = facing_normal(unpack_face(face).facing);
    return uvec2(floatBitsToUint(dot(normal, ground_position)), face.y);
}
#else
uvec2 pixel_face() {
    return face;
}
#endif
