// The grid of avenues, worked out from a position.

// Metres from the middle of the nearest avenue, along x and along z.
vec2 from_avenue(vec2 position) {
    float period = district_size + avenue_width;
    return mod(position + eye_in_grid + 0.5 * (period + avenue_width), period) - 0.5 * period;
}

bool on_map(vec2 position) {
    return all(greaterThan(position, map_edges.xy)) && all(lessThan(position, map_edges.zw));
}

// Whether the nearest avenue across each axis exists: none runs along the map's edge.
vec2 avenue_exists(vec2 position, vec2 offset) {
    vec2 middle = position - offset;
    return step(map_edges.xy, middle) * step(middle - 0.5 * avenue_width + 1.0, map_edges.zw) *
           min(avenue_width, 1.0);
}

// The pools of light under the lamps that line the avenues.
vec3 lamp_light(vec2 position) {
#ifdef NIGHT
    vec2 offset = from_avenue(position);
    vec2 across = abs(offset) - 0.5 * avenue_width;
    vec2 in_district = mod(offset - 0.5 * avenue_width, district_size + avenue_width);
    vec2 along = mod(in_district.yx - 0.5 * CELL + 0.5 * lamp_spacing, lamp_spacing) - 0.5 * lamp_spacing;
    vec2 falloff = 42.0 / (42.0 + across * across + along * along);
    return LAMP_COLOUR * (night * 1.5 * float(on_map(position)) *
                          dot(falloff * falloff, avenue_exists(position, offset)));
#else
    return vec3(0.0);
#endif
}

// The ground fades to one colour before the far layer stops drawing its parks.
vec3 ground_from_afar(vec3 albedo, float distance) {
    return mix(albedo, mean_ground, smoothstep(0.5 * greens_end, greens_end, distance));
}

// And all of the city fades to one colour before slabs take its place.
vec3 city_from_afar(vec3 lit, float distance) {
    vec3 whole_city = mean_city * outdoor_light(15.0, 0.5 * to_light.y + 0.12, 0.9, 0.4);
#ifdef NIGHT
    whole_city += LAMP_COLOUR * (0.03 * night);
#endif
    return mix(lit, whole_city, smoothstep(0.55 * slabs_start, slabs_start, distance));
}
