// The lit picture, as the effects that follow it read it. Its alpha is 0 on water. It is the whole
// picture even while a part of it is drawn, and its pixels are the ones that count here.

uniform sampler2DRect lit_colour;
uniform sampler2DRect lit_depth;

vec2 whole_pixel(vec2 of_part) {
    return (of_part + picture_part.xy) / picture_part.z;
}

vec3 ray_through(vec2 pixel) {
    vec2 of_part = pixel * picture_part.z - picture_part.xy;
    return corner_ray + of_part.x * ray_per_x + of_part.y * ray_per_y;
}

float drawn_inverse_depth(vec2 pixel) {
    float stored = texture(lit_depth, pixel).r;
#ifdef ORTHOGRAPHIC
    return stored > 0.0 ? inverse_depth_of(stored) : 0.0;
#else
    return stored * (1.0 / near_plane);
#endif
}

// The plain has no depth of its own, so its plane stands in.
float inverse_depth_at(vec2 pixel) {
#ifdef ORTHOGRAPHIC
    float land = 1.0 / dot(point_on_plain(ray_through(pixel), eye_in_tile.y + KERB), scene.gaze);
#else
    float land = ray_through(pixel).y * (-1.0 / max(eye_in_tile.y + KERB, 1e-3));
#endif
    float drawn = drawn_inverse_depth(pixel);
    return drawn > 0.0 ? drawn : max(land, 0.0);
}
