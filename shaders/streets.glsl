// The grid of avenues, worked out from a position.

// Metres from the middle of the nearest avenue, along x and along z.
vec2 from_avenue(vec2 position) {
    float period = district_size + avenue_width;
    return mod(position + eye_in_grid + 0.5 * (period + avenue_width), period) - 0.5 * period;
}

bool in_city(vec2 position) {
    return all(greaterThan(position, city_edges.xy)) && all(lessThan(position, city_edges.zw));
}

// Whether the nearest avenue across each axis exists: none runs along the city's edge.
vec2 avenue_exists(vec2 position, vec2 offset) {
    vec2 middle = position - offset;
    return step(city_edges.xy, middle) * step(middle - 0.5 * avenue_width + 1.0, city_edges.zw) *
           min(avenue_width, 1.0);
}

// Roads take on the colour of their pavements before those are left out.
vec3 street_from_afar(vec3 albedo, float distance) {
    return mix(albedo, mean_street, clamp(distance / ground_range * 4.0 - 3.0, 0.0, 1.0));
}
