// Textures and lights a face.

#include "light.glsl"
#include "glass.glsl"
#include "textures.glsl"
#include "rooms.glsl"
#include "weathering.glsl"

// The share of a pane that its glazing bars cover.
float glazing_bars(vec2 in_cell, float width) {
    float from_bar = min(abs(in_cell.x), abs(in_cell.y + 0.42));
    return coverage(from_bar, 0.028, width) * clamp(1.5 - 8.0 * width, 0.0, 1.0);
}

vec4 shade_face(Face face) {
    vec3 ray = sight_to(pixel_ray());
    vec3 normal = face.normal;
    float depth = 1.0 / face.inverse_depth;
    float ray_length = length(ray);
    vec3 direction = ray * (1.0 / ray_length);
    vec3 position = point_at(pixel_ray(), depth);
    float height = height_above_ground(position);
    vec2 in_cell = (fract(face.cells) - 0.5) * CELL;
    float pixel = depth * pixel_size + 1e-6;

#ifdef DEFERRED
    // Neighbouring pixels may lie on other faces, so their differences cannot give the mipmap level.
    float level = rough_log2(pixel_size * face.repeats * (1.2 * float(TEXTURE_SIZE) / CELL)) - rough_log2(face.inverse_depth) -
                  0.5 * rough_log2(abs(dot(normal, ray))) + 0.25 * rough_log2(dot(ray, ray));
    vec3 albedo = albedo_at_level(face.cells * face.repeats, face.layer, level);
#else
    vec3 albedo = albedo_at(face.cells * face.repeats, face.layer);
#endif
    albedo *= face.tint;

#ifdef HIGH_QUALITY
    bool weathers = face.role == ROLE_OUTDOORS || face.role == ROLE_ON_GROUND;
    bool lying = abs(normal.y) > 0.9;
    vec2 stained = lying ? (position.xz + eye_in_tile.xz) * (1.0 / CELL) : face.cells;
    // The far city has no stains, so they are gone where it begins, however fine the pixels.
    float blur = max(pixel / CELL, depth * ray_length / ground_range);
    albedo *= weathers ? weathering(stained, lying ? 0 : face.line, !lying, blur) : 1.0;
#endif

    bool on_ground = face.role >= ROLE_ON_GROUND;
#ifdef RELIEF
    // What lies on the terrain takes its slope, and no window is drawn where it meets a wall.
    bool lies = face.role == ROLE_ON_GROUND && normal.y > 0.99 && height < 1.5;
    normal = lies ? relief_at(position.xz).normal : normal;
    albedo = lies ? with_slope(albedo, normal, position) : albedo;
    face.drawn_glass *= step(0.5, height);
#endif
    float upright = 1.0 - normal.y * normal.y;
    float clearance = on_ground ? 0.2 + upright : 0.9;
#ifdef INDOORS
    clearance = face.role == ROLE_INDOORS ? clearance_indoors(position) : clearance;
#endif
    float sun = sunlit(position, normal, clearance);
    vec3 light = outdoor_light(normal, height, sun);
#ifdef NIGHT
    light += face.role == ROLE_LANTERN ? LAMP_COLOUR * (9.0 * night) : vec3(0.0);
#endif
    light = face.role == ROLE_INDOORS ? indoor_light(position, normal, upright * in_cell.y, sun) : light;
    light = face.role == ROLE_LIGHT ? vec3(3.0) : light;

    bool pane = face.role == ROLE_GLAZING;
    bool water = face.role == ROLE_WATER;
    float glass = pane ? 1.0 - glazing_bars(in_cell, pixel) : water ? 1.0 : face.drawn_glass;
    float room = water ? 0.5 : room_noise(face.cells, face.line);
#ifdef HIGH_QUALITY
    vec3 sight = vec3(face_coordinates(direction, normal), -dot(direction, normal));
    vec3 inside = mix(vec3(1.0), room_view(in_cell, sight, room, pixel), water ? 0.0 : clamp(2.0 - 5.0 * pixel, 0.0, 1.0));
#else
    const vec3 inside = vec3(1.0);
#endif
    vec3 seen = glass_and_room((pane || water ? albedo : mean_glass) * light, inside, direction, normal, room, height, water ? 0.0 : pixel / CELL);
    vec3 lit = wall_and_glass((pane ? vec3(0.2) : albedo) * light, seen, glass);
#ifdef NIGHT
    float outdoors = face.role == ROLE_INDOORS ? 0.0 : 1.0 - glass;
    vec2 levels = light_levels(position.xz);
    lit += (lamplit(albedo, levels.x, height, depth * ray_length) + floodlit(albedo, levels.y, normal, height)) * outdoors;
#endif
    vec4 shown = seen_surface(lit, direction, depth * ray_length, normal, !on_ground || face.role == ROLE_LIGHT);
#if defined HIGH_QUALITY && !defined GEOMETRY && (defined FOLIAGE || defined DEFERRED)
    shown.a = float(!water); // see lit_picture.glsl
#endif
    return shown;
}
