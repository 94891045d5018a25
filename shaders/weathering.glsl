// Stains and streaks, much larger than an image, which hide that it repeats.

// From -0.5 to 0.5. It repeats every `span` cells where `frequency`, in periods a cell, is a power of two.
float stain_noise(vec2 cells, vec2 span, vec2 frequency, int seed) {
    vec2 place = cells * frequency;
    ivec2 wrap = ivec2(span * frequency) - 1;
    ivec2 low = ivec2(floor(place)) & wrap;
    ivec2 high = (low + 1) & wrap;
    vec2 blend = smoothstep(0.0, 1.0, fract(place));
    return mix(mix(cell_noise(ivec3(low, seed)), cell_noise(ivec3(high.x, low.y, seed)), blend.x),
               mix(cell_noise(ivec3(low.x, high.y, seed)), cell_noise(ivec3(high, seed)), blend.x), blend.y) - 0.5;
}

// A factor whose mean is 1, to which it fades as `blur`, a pixel's width in cells, grows. Rain runs
// down what is upright.
float weathering(vec2 cells, int seed, bool upright, float blur) {
    vec2 span = vec2(TILE_CELLS, upright ? 16 : TILE_CELLS); // a G-buffer counts 16 storeys
    float stains = stain_noise(cells, span, upright ? vec2(0.5, 0.25) : vec2(0.25), seed);
    float streaks = stain_noise(cells, span, upright ? vec2(4.0, 0.5) : vec2(2.0), seed + 1);
    return 1.0 + 0.3 * stains * clamp(2.0 - 4.0 * blur, 0.0, 1.0) + 0.17 * streaks * clamp(1.5 - 8.0 * blur, 0.0, 1.0);
}
