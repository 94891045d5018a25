// The transform of kit/placement.h.

uniform usamplerBuffer placements;

struct Placement {
    ivec3 origin; // centimetres from the tile's corner
    vec2 direction, stretch;
    uvec3 tint;
    float order, sink;
    int fade;
};

Placement read_placement(int index) {
    uvec4 first = texelFetch(placements, 2 * index);
    uvec4 second = texelFetch(placements, 2 * index + 1);
    return Placement(ivec3(first.x, int(second.w & 0xFFFFFu) - HEIGHT_BIAS_CM, first.y), uintBitsToFloat(first.zw),
                     uintBitsToFloat(second.xy), uvec3(second.z, second.z >> 8, second.z >> 16) & 0xFFu,
                     float(int(second.z >> 24)), float(int(second.w >> 20) & 0x3FF) * (0.01 * float(SINK_STEP_CM)),
                     int(second.w >> 30));
}

vec3 turned(Placement placement, vec3 local) {
    vec2 along = placement.direction;
    return vec3(local.x * along.x - local.z * along.y, local.y, local.x * along.y + local.z * along.x);
}

// The world's offset for a local one.
vec3 placed_offset(Placement placement, vec3 local) {
    return turned(placement, local * vec3(placement.stretch, 1.0));
}

// The vector whose dot product with a world offset gives that offset's local extent along `axis`.
vec3 placed_axis(Placement placement, vec3 axis) {
    return turned(placement, axis / vec3(placement.stretch, 1.0));
}

// A local point of which only a share of the relief is left: see the FADE_ macros.
vec3 faded(Placement placement, vec3 local, float share) {
    vec2 left = placement.fade == FADE_FOLD ? round(local.xy / float(CELL_CM)) * float(CELL_CM) : local.xy;
    return placement.fade == FADE_NEVER ? local : mix(vec3(left, -3.0), local, share);
}
