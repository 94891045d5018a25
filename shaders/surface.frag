#version 330 core
#extension GL_GOOGLE_include_directive : require
// Textures and lights a face. Its UVs are its world position, found by meeting the pixel's ray
// with the face's plane: the result does not depend on how the face was cut into triangles, so
// merging and batching cannot change it by a single bit.
// variants: FACADES GROUND APPEARING HIGH_QUALITY SHADOWS NIGHT OWN_ANISOTROPY

#include "scene.glsl"
#include "light.glsl"
#include "glass.glsl"
#include "streets.glsl"
#include "textures.glsl"

flat in vec4 plane;
flat in vec4 paint;
flat in vec4 finish;
#ifdef FACADES
flat in vec4 windows;
flat in vec4 ground_storey;
flat in int window_cells;
#endif
#ifdef GROUND
in vec3 ground_position;
#endif
#ifdef APPEARING
flat in float lifted;
#else
const float lifted = 0.0;
#endif

out vec4 colour;

// Right and down across a face, as seen from outside, so that no image is mirrored.
vec2 face_coordinates(vec3 point, vec3 normal) {
    float level = abs(normal.y);
    return vec2(point.x * (normal.z + level) - point.z * normal.x,
                point.z * normal.y - point.y * (1.0 - level));
}

// The share of a pane that its glazing bars cover.
float glazing_bars(vec2 in_cell, float width) {
    return max(coverage(in_cell.x, 0.03, width), coverage(in_cell.y + 0.42, 0.025, width)) *
           clamp(1.5 - 8.0 * width, 0.0, 1.0);
}

#ifdef FACADES
// The share of the pixel that shows glass. Reveals hide some of it from an oblique eye.
float window_share(vec2 in_cell, vec2 reach, vec2 width, vec2 slant, int cell) {
    vec2 shift = clamp(slant * (0.5 * GLASS_DEPTH), -reach, reach);
    reach -= abs(shift);
    in_cell += shift;
    vec2 sharp = vec2(coverage(in_cell.x, reach.x, width.x) * float((window_cells >> (cell & 7)) & 1),
                      coverage(in_cell.y, reach.y, width.y));
    vec2 mean = reach * (2.0 / CELL) * vec2(window_columns(window_cells), 1.0);
    vec2 share = mix(sharp, mean, clamp(width * vec2(0.4, 0.8) - vec2(0.5, 0.9), 0.0, 1.0));
    return share.x * share.y;
}
#endif

void main() {
    vec3 ray = pixel_ray();
    vec3 normal = plane.xyz;
    float approach = min(dot(normal, ray), -1e-6);
#ifdef GROUND
    vec3 position = ground_position;
    float depth = 1.0 / gl_FragCoord.w;
#else
    float depth = abs(plane.w / approach);
    vec3 position = ray * depth;
#endif
    float ray_length = length(ray);
    vec3 direction = ray / ray_length;
    vec3 point = position + eye_in_tile - vec3(0.0, lifted, 0.0);
    vec2 uv = face_coordinates(point, normal);
    vec2 in_cell = (fract(uv / CELL) - 0.5) * CELL;
    float pixel = depth * pixel_size;

    vec3 tint = paint.rgb;
    float layer = paint.a;
    float repeats = finish.x;
    float glass = float(finish.y == GLAZING);
#ifdef FACADES
    bool facade = window_cells >= 0;
    bool ground_floor = facade && point.y < CELL;
    int cell = int(floor((normal.x != 0.0 ? point.z : point.x) / CELL));
    bool entrance = ground_floor && ground_storey.w < 255.0 && ((cell - int(ground_storey.w)) & 127) == 0;
    bool leaf = entrance && abs(in_cell.x) < 0.5 * door_size.x && point.y < door_size.y;
    tint = leaf || (ground_floor && ground_storey.z == 0.0) ? vec3(1.0) : tint;
    layer = leaf ? door_layer : ground_floor ? ground_storey.x : layer;
    repeats = leaf ? 1.0 / CELL : ground_floor ? ground_storey.y : repeats;
    float drawn_glass =
        !facade || entrance
            ? 0.0
            : window_share(in_cell, ground_floor ? windows.zw : windows.xy, fwidth(uv) + 1e-4,
                           face_coordinates(ray, normal) / -approach, cell);
#endif

    vec3 albedo = albedo_at(uv * repeats, layer) * tint;
    float upright = 1.0 - abs(normal.y);
#ifdef GROUND
    float direct = finish.z * sunlit(position, normal, 0.2 + upright);
    vec3 light = outdoor_light(point.y, direct, finish.w, 0.0) + lamp_light(position.xz);
    vec3 lit = albedo * (light + (finish.y == LANTERN ? LAMP_COLOUR * (9.0 * night) : vec3(0.0)));
#else
    float direct = finish.z * sunlit(position, normal, 0.9);
    vec3 light = outdoor_light(point.y, direct, finish.w, upright);
    // Rooms darken towards the floor and the ceiling.
    float room_light = finish.w * (1.0 - 0.09 * upright * in_cell.y * in_cell.y);
    light = finish.y == INDOORS ? vec3(1.0, 0.96, 0.9) * room_light : light;

    vec3 pane = albedo;
    vec3 solid = glass > 0.0 ? vec3(0.2) : albedo;
    glass *= 1.0 - glazing_bars(in_cell, pixel);
#ifdef FACADES
    pane = facade ? mean_glass : pane;
    glass += drawn_glass;
#endif
    vec3 lit = mix(solid * light, glass_colour(pane * light, direction, normal, point, pixel / CELL), glass);
#endif
    colour = display_colour(hazed(lit, direction, depth * ray_length));
}
