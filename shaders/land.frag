#version 330 core
#extension GL_GOOGLE_include_directive : require
// The backdrop below the horizon: one endless plane of roads, marked avenues and fields, or the
// land and sea round a real map. It is drawn behind everything and has no depth, so it cannot
// flicker against a building.
// variants: HIGH_QUALITY SHADOWS NIGHT OWN_ANISOTROPY MIP_ATLAS ALL_PAVED SURROUNDINGS RIVER FLAT_UNIFORMS RELIEF HILLS MASK

#include "scene.glsl"
#include "uniforms_in.glsl"
#include "light.glsl"
#include "glass.glsl"
#include "streets.glsl"
#include "textures.glsl"
#include "weathering.glsl"

out vec4 colour;

#ifdef HILLS

centroid in vec3 on_hills;

vec3 land_position(vec3 ray) {
    return on_hills;
}

#else

vec3 land_position(vec3 ray) {
    return point_on_plain(ray, eye_in_tile.y + KERB);
}

#endif

// The share of a pixel that falls on the first half of each period.
float stripes(float place, float period, float width) {
    float sharp = coverage((fract(place * (1.0 / period)) - 0.5) * period, 0.25 * period, width);
    return mix(sharp, 0.5, clamp(width * (2.0 / period) - 0.5, 0.0, 1.0));
}

// The share of a pixel that lies between two offsets, which are in centimetres.
float band(float offset, int from, int to, float width) {
    return coverage(offset - 0.005 * float(from + to), 0.005 * float(to - from), width);
}

// The paint on one avenue, from the offsets across it and from the nearest junction along it.
float markings(vec2 offset, vec2 width, float junction) {
    const float HALF_LINE = 0.005 * float(LINE_CM);
    float across = offset.x;
    float along = offset.y;
    float edge = 0.5 * avenue_width;
    float from_junction = junction > 0.0 ? abs(along) - edge : 1e3;
    float dashes = stripes(along, 0.02 * float(DASH_CM), width.y) * step(0.01 * float(FOUR_LANES_CM), avenue_width);
    float lines = coverage(abs(across) - 0.01 * float(CENTRE_LINE_CM), HALF_LINE, width.x) +
                  coverage(abs(across) - edge + 0.01 * float(EDGE_LINE_CM), HALF_LINE, width.x) +
                  coverage(abs(across) - 0.5 * edge, HALF_LINE, width.x) * dashes;
    float crossing = band(from_junction, CROSSING_FROM_CM, CROSSING_TO_CM, width.y) * stripes(across, 0.02 * float(STRIPE_CM), width.x);
    float stop_line = band(from_junction, STOP_LINE_FROM_CM, STOP_LINE_TO_CM, width.y) * step(0.0, across * along);
    return lines * step(0.01 * float(STOP_LINE_TO_CM), from_junction) + (crossing + stop_line) * coverage(across, edge, width.x);
}

// A patchwork of crops, with hedges between them.
vec3 field_tint(vec2 position, vec2 width) {
    vec2 place = mat2(0.96, 0.28, -0.28, 0.96) * (position - city_edges.xy) / vec2(170.0, 260.0);
    place.y += fract(floor(place.x) * 0.618);
    float crop = cell_noise(ivec3(floor(place), 7));
    vec3 tint = mix(vec3(0.75, 0.7, 0.9), vec3(1.7, 1.0, 1.5), crop * crop);
    float blur = (width.x + width.y) / 200.0;
    vec2 in_field = abs(fract(place) - 0.5);
    tint *= 1.0 - 0.4 * coverage(max(in_field.x, in_field.y) - 0.5, 0.006, blur);
    return mix(tint, vec3(1.06, 0.8, 1.1), min(blur, 1.0));
}

#if defined MASK

void main() {
    colour = vec4(0.0, 0.0, 0.0, 1.0);
}

#elif defined SURROUNDINGS
// The inverse of rim_point in kit/surroundings.h, for the rim's point in this direction from the middle.
float lap_share(vec2 place) {
    return abs(place.y) > abs(place.x) ? (place.y < 0.0 ? 0.125 : 0.625) - 0.125 * place.x / place.y
                                       : (place.x > 0.0 ? 0.375 : 0.875) + 0.125 * place.y / place.x;
}

// It carries in the city's own grass and water, so that the rim does not show.
void main() {
    vec3 ray = pixel_ray();
    vec3 position = land_position(ray);
    float distance = length(sight_to(position));
    vec3 direction = sight_to(position) / distance;
    vec2 width = fwidth(position.xz) + 1e-4;
    vec2 place = position.xz - surroundings_box.xy;
    vec2 outside = abs(place) - surroundings_box.zw;
    float beyond = max(outside.x, outside.y);

    // Shores wander as they leave the city.
    float wander = log2(1.0 + max(beyond, 0.0) * (1.0 / 700.0));
    float share = lap_share(place / surroundings_box.zw) + 0.005 * sin(2.3 * wander) + 0.0012 * sin(9.0 * wander);
    // Among the buildings it shows only where the far city leaves out a town's ground.
    bool in_town = beyond < -float(MAP_MARGIN_METRES);
#ifdef RELIEF
    in_town = false; // hills may show through the far ground
    bool wet = relief_at(position.xz).water > 0.5;
#else
    bool wet = !in_town && any(lessThan(fract(share - sea_starts), sea_lengths));
#endif

    vec2 cells = (position.xz + eye_in_tile.xz) * (1.0 / CELL);
    vec3 albedo = albedo_at(cells, wet ? water_layer : grass_layer);
    float farmed = wet ? 0.0 : 0.6 * clamp(beyond * (1.0 / 2500.0), 0.0, 1.0);
    albedo = in_town ? mean_street : albedo * mix(vec3(1.0), field_tint(position.xz, width), farmed);

    vec3 normal = relief_at(position.xz).normal;
    vec3 lit = with_slope(albedo, normal, position) * outdoor_light(normal, 0.0, sunlit(position, normal, 0.3));
    lit = wet ? glass_colour(lit, direction, normal, 0.5, 0.0, 0.0) : lit + lamplit(albedo, lamp_level(position.xz), 0.0, distance);
    colour = seen_surface(lit, direction, distance, normal, false);
}
#else
// The country round a metro is like that within its rim: square fields, and woods in clumps. Each
// fades to its mean as a patch would, by the mean side of the pixel's footprint.
vec3 country_tint(vec2 position, vec2 width, float bank, float footprint) {
    vec2 place = (position - city_edges.xy) * (1.0 / 156.0);
    place.x += fract(floor(place.y) * 0.618);
    float crop = cell_noise(ivec3(floor(place), 7));
    float wood = step(cell_noise(ivec3(floor(floor(place) * 0.4), 3)) + 0.4 * crop, 0.5);
    vec2 fade = clamp(footprint / vec2(200.0, 900.0) - 0.2, 0.0, 1.0);
    vec3 tint = mix(mix(vec3(0.62, 0.62, 0.8), vec3(1.6, 0.9, 1.4), crop * crop), vec3(1.0, 0.86, 1.05), fade.x);
    tint = mix(tint, vec3(0.42, 0.62, 0.6), mix(wood, 0.3, fade.y));
    vec2 in_field = abs(fract(place) - 0.5);
    float hedge = coverage(max(in_field.x, in_field.y) - 0.5, 0.02, (width.x + width.y) / 200.0);
    return mix(tint, vec3(0.8), max(hedge, bank));
}

// Metres south of the middle of the river, which winds on beyond the city.
float from_river(vec2 position) {
    bool west = 2.0 * position.x < city_edges.x + city_edges.z;
    float beyond = max(west ? city_edges.x - position.x : position.x - city_edges.z, 0.0);
    float turns = beyond / (7.0 * river.z + 60.0);
    float bends = 2.2 * (1.0 - cos(turns)) - 9.0 * (1.0 - cos(0.27 * turns));
    return position.y - (west ? river.x + bends * river.z : river.y - bends * river.z);
}

void main() {
    vec3 ray = pixel_ray();
    vec3 position = land_position(ray);
    float distance = length(sight_to(position));
    vec2 width = fwidth(position.xz) + 1e-4;

#ifdef ALL_PAVED
    const bool paved = true;
#else
    bool paved = in_city(position.xz);
#endif
#ifdef RIVER
    float south = from_river(position.xz);
    float across = fwidth(south) + 1e-4;
    float wet = paved ? 0.0 : coverage(south, river.z, across);
    float footprint = distance * pixel_size * sqrt(distance / (abs(position.y) + 1.0));
    vec3 tint = country_tint(position.xz, width, coverage(south, river.z + 6.0 * CELL, across), footprint);
#else
    vec3 tint = field_tint(position.xz, width);
#endif
    float layer = paved ? asphalt_layer : grass_layer;
    vec2 cells = (position.xz + eye_in_tile.xz) * (1.0 / CELL);
    vec3 albedo = albedo_at(cells, layer);
#ifdef HIGH_QUALITY
    albedo *= weathering(cells, 0, false, 0.5 * (width.x + width.y) / CELL);
#endif

    vec2 offset = from_avenue(position.xz);
    vec2 exists = avenue_exists(position.xz, offset);
    bool nearer_x = (abs(offset.x) < abs(offset.y) && exists.x > 0.0) || exists.y == 0.0;
    vec2 own = nearer_x ? exists : exists.yx;
    float paint = own.x * markings(nearer_x ? offset : vec2(offset.y, -offset.x), nearer_x ? width : width.yx, own.y);
    vec2 on_avenue = exists * vec2(coverage(offset.x, 0.5 * avenue_width + 2.0 * CELL, width.x),
                                   coverage(offset.y, 0.5 * avenue_width + 2.0 * CELL, width.y));
    float open = max(on_avenue.x, on_avenue.y);
    vec3 road = mix(street_from_afar(albedo, distance), albedo, open);
    albedo = paved ? mix(road, vec3(0.62), min(paint, 1.0) * 0.85) : albedo * tint;

    const vec3 UP = vec3(0.0, 1.0, 0.0);
    vec3 normal = relief_at(position.xz).normal;
    vec3 light = outdoor_light(normal, paved ? 0.0 : 99.0, sunlit(position, normal, 0.3));
    vec3 direction = sight_to(position) * (1.0 / distance);
    vec3 lit = with_slope(albedo, normal, position) * light + lamplit(albedo, lamp_level(position.xz), 0.0, distance);
#ifdef RIVER
    vec3 water = mean_water * outdoor_light(UP, 0.0, mean_sunlit(0.0));
    lit = mix(lit, glass_colour(water, direction, UP, 0.5, 0.0, 0.0), wet);
#endif
    colour = seen_surface(lit, direction, distance, normal, false);
}
#endif
