// Makes a tree's crown of its few faces: clumps of leaves bulge from it and fray its outline.

// The offset from the middle of the clump at a point, up to about 0.5 on each axis. Clumps are the cells
// of a grid that is warped, so that no rows show. It repeats with the tiles.
vec3 clump_offset(vec3 place) {
    vec3 waves = abs(fract(place.yzx * 0.75 + place.zxy * 0.25) - 0.5);
    return fract(place + 1.3 * waves) - 0.5;
}

struct Foliage {
    vec3 normal;
    float shade; // of its colour: the gaps between clumps lie deeper
    float leafiness; // below 0 in a gap
};

// `cells` is the point, `normal` the smooth crown's, and `width` a pixel's in cells. `thinning` opens the
// crown's middle too, for the light that falls through it.
Foliage foliage_at(vec3 cells, vec3 normal, vec3 to_viewer, float width, float thinning) {
    float coarse = clamp(1.5 - 7.0 * width, 0.0, 1.0);
    float fine = clamp(1.5 - 30.0 * width, 0.0, 1.0);
    vec3 leaf = clump_offset(cells * 12.0) * fine;
    vec3 clump = clump_offset(cells * 2.5 + 0.45 * leaf) * coarse;
    // Each is 0 on average, so that a crown keeps its size as they fade.
    float depth = 2.0 * (dot(clump, clump) - 0.25 * coarse * coarse) + 1.1 * (dot(leaf, leaf) - 0.25 * fine * fine);
    normal = normalize(normal);
    return Foliage(normal + 0.9 * clump + 0.7 * leaf + vec3(0.0, 0.35, 0.0), clamp(1.0 - 0.12 * coarse - 0.5 * depth, 0.5, 1.0),
                   dot(normal, to_viewer) - (0.36 * coarse + thinning + 0.75 * depth));
}
