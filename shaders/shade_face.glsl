// Textures and lights a face. Its UVs are its world position, found by meeting the pixel's ray
// with the face's plane: the result does not depend on how the face was cut into triangles, so
// merging and batching cannot change it by a single bit.

#include "light.glsl"
#include "glass.glsl"
#include "streets.glsl"
#include "textures.glsl"

// The share of a pane that its glazing bars cover.
float glazing_bars(vec2 in_cell, float width) {
    float from_bar = min(abs(in_cell.x), abs(in_cell.y + 0.42));
    return coverage(from_bar, 0.028, width) * clamp(1.5 - 8.0 * width, 0.0, 1.0);
}

// Each direction has a brightness of its own, so that corners can be read, and walls darken
// towards the floor and the ceiling.
vec3 room_light(vec3 normal, float from_middle) {
    float share = 0.5 + dot(normal, vec3(0.07, 0.12, -0.05)) + 0.2 * abs(normal.x) + 0.1 * abs(normal.y);
    return vec3(1.0, 0.96, 0.9) * (share * (1.0 - 0.13 * from_middle * from_middle));
}

vec4 shade_face(Face face) {
    vec3 ray = pixel_ray();
    vec3 facing = facing_normal(face.facing);
    float slant = 1.0 / (abs(dot(facing, ray)) + 1e-7);
    float depth = abs(face.plane) * slant;
    float ray_length = length(ray);
    vec3 direction = ray / ray_length;
    vec3 position = ray * depth;
    float height = max(position.y + eye_in_tile.y, 0.0);
    vec3 point = position + eye_in_tile - vec3(0.0, face.lift, 0.0);
    vec2 cells = face_coordinates(point, facing) / CELL;
    vec2 in_cell = (fract(cells) - 0.5) * CELL;
    float pixel = depth * pixel_size + 1e-6;

    int traits = scene.materials[face.material].x;
    int role = traits & 0xFF;
    float repeats = float((traits >> 8) & 0xFF);
#ifdef DEFERRED
    // Neighbouring pixels may lie on other faces, so their differences cannot give the mipmap level.
    float texels = pixel * sqrt(slant * ray_length) * repeats * (1.2 * TEXTURE_SIZE / CELL);
    vec3 albedo = albedo_at_level(cells * repeats, float(face.material), log2(texels));
#else
    vec3 albedo = albedo_at(cells * repeats, float(face.material));
#endif
    int tint = traits >> 16 != 0 ? scene.colours[face.colour].x : 0x3FFFFFFF;
    albedo *= vec3(ivec3(tint, tint >> 10, tint >> 20) & 1023) / 1023.0;

    vec3 normal = face.lean > 0 ? (facing + facing_normal(face.lean - 1)) * sqrt(0.5) : facing;
    bool on_ground = role >= ON_GROUND;
    float upright = 1.0 - abs(facing.y);
    float direct = max(dot(normal, to_light), 0.0) *
                   sunlit(position, facing, on_ground ? 0.2 + upright : 0.9);
    vec3 light = outdoor_light(height, direct, 0.78 + 0.22 * normal.y, upright);
#ifdef NIGHT
    light += lamp_light(position.xz) / (1.0 + 0.03 * height * height);
    light += role == LANTERN ? LAMP_COLOUR * (9.0 * night) : vec3(0.0);
#endif
    light = role == INDOORS ? room_light(normal, upright * in_cell.y) : light;

    bool pane = role == GLAZING;
    float glass = pane ? 1.0 - glazing_bars(in_cell, pixel) : face.drawn_glass;
    vec3 lit = mix((pane ? vec3(0.2) : albedo) * light,
                   glass_colour((pane ? albedo : mean_glass) * light, direction, facing, point,
                                height, pixel / CELL),
                   glass);
    return display_colour(hazed(lit, direction, depth * ray_length));
}
