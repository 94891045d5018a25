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

// Roads take on the colour of their pavements before those are left out.
vec3 street_from_afar(vec3 albedo, float distance) {
    return mix(albedo, mean_street, clamp(distance / ground_range * 4.0 - 3.0, 0.0, 1.0));
}
