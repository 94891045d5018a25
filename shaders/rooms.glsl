// What shows behind a window from outside: a room with depth, a lamp, and often a blind. No geometry
// stands there; the pixel's ray is met with the inside of a box.

// How much brighter or darker than the average room this spot is. `sight` is the ray across the wall,
// down it and into it; `room` is from room_noise, and `width` a pixel's in metres.
vec3 room_view(vec2 in_cell, vec3 sight, float room, float width) {
    vec3 size = vec3(0.5 * CELL, 0.5 * CELL, 2.6 + 2.4 * fract(room * 17.0));
    vec3 start = vec3(in_cell, 0.0);
    vec3 reach = (size * vec3(sign(sight.xy), 1.0) - start) / vec3(sight.xy + 1e-6, max(sight.z, 1e-3));
    reach = abs(reach);
    float way = min(min(reach.x, reach.y), reach.z);
    vec3 point = start + sight * way;

    vec3 paint = mix(vec3(1.25, 1.12, 0.9), vec3(0.95, 1.1, 1.2), fract(room * 97.0));
    vec2 from_lamp = point.xz - vec2(0.0, 0.45 * size.z);
    float lamp = clamp((0.3 - length(from_lamp)) / (2.0 * width) + 0.5, 0.0, 1.0);
    vec3 level = sight.y > 0.0 ? vec3(0.5, 0.32, 0.2) : vec3(1.2 + (0.6 + 3.0 * night) * lamp);

    // A cupboard against the back wall, and a picture over it.
    float along = point.x - (fract(room * 29.0) - 0.5) * 1.4;
    float furniture = coverage(along, 0.6, 2.0 * width) *
                      (0.6 * coverage(point.y - 1.1, 0.45, 2.0 * width) + 0.4 * coverage(point.y + 0.3, 0.3, 2.0 * width));
    vec3 surface = way == reach.y ? level : paint * (way == reach.x ? 0.6 : 1.05 - 1.5 * furniture);
    surface *= 1.3 - 0.15 * point.z - 0.22 * point.y;

    float blind_end = 3.2 * fract(room * 7.0) - 3.0;
    float blind = clamp((blind_end - in_cell.y) / width + 0.5, 0.0, 1.0);
    float slats = (abs(fract(in_cell.y * 12.0) - 0.5) - 0.25) * clamp(2.0 - 50.0 * width, 0.0, 1.0);
    return mix(surface, vec3(1.7, 1.62, 1.45) * (1.0 + slats), blind);
}
